import { KeyRound } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { refreshQueries } from '#renderer/engine/use-query.ts'
import { useFollow } from '#renderer/engine/use-stream.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { formatOrigins } from '#renderer/ui/format.ts'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { onSingleClick, useArmed } from '#renderer/ui/hooks/use-armed.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { useTyped } from '#renderer/ui/hooks/use-typed.ts'
import { Card, CardButtons } from '#renderer/ui/layout/card.tsx'
import { messageOf } from '#shared/errors'
import type { AddressOffer, SignInOffer } from '#shared/model/accounts'
import { problemOfName } from '../account-draft.ts'
import { openVault } from '../vault/unlocking.ts'
import { AddressCard } from './address-card.tsx'
import styles from './offer-card.module.css'

function wordsForPassword({ credential, addsAddress, origin }: SignInOffer): { label: string; hint: string } {
  if (addsAddress)
    return {
      label: `Add ${formatOrigins([origin])} to the account`,
      hint: 'It has this password for another address of the site.',
    }
  const hint = `The agent can sign in${credential?.username ? ` as “${credential.username}”` : ''} by itself.`
  return { label: credential?.replaces ? 'Replace the saved password' : 'Save the password', hint }
}

function OfferCard({ runId, offer }: { runId: string; offer: SignInOffer }): ReactNode {
  const proposed = offer.credential?.name ?? offer.loginName ?? ''
  const { text: name, setText: setName } = useTyped(`account ${runId} ${proposed}`, proposed)
  const [staysSignedIn, setStaysSignedIn] = useState(offer.loginName !== null)
  const [savesPassword, setSavesPassword] = useState(offer.credential !== null)
  const [problem, setProblem] = useState<string | null>(null)
  const [busy, start] = useTask((error) => setProblem(messageOf(error)))
  const armed = useArmed()

  async function keep(): Promise<void> {
    const misnamed = problemOfName(name)
    setProblem(misnamed ?? null)
    if (misnamed || !(await openVault('Your sign-in will be kept in it.'))) return
    const nameIf = (isWanted: boolean): string | undefined => (isWanted ? name : undefined)
    await call('runs.answerOffer', { runId, loginName: nameIf(staysSignedIn), credentialName: nameIf(savesPassword) })
    refreshQueries()
  }

  const footer = (
    <>
      {problem && (
        <p className={styles.problem} role="alert">
          <Explained>{problem}</Explained>
        </p>
      )}
      <CardButtons>
        <Button disabled={busy} onClick={onSingleClick(() => start(() => call('runs.answerOffer', { runId })))}>
          Not now
        </Button>
        <Button
          look="primary"
          busy={busy}
          disabled={!armed || !(staysSignedIn || savesPassword)}
          onClick={onSingleClick(() => start(keep))}
        >
          Keep
        </Button>
      </CardButtons>
    </>
  )
  return (
    <Card tone="agent" icon={KeyRound} title={`Keep your sign-in to ${formatOrigins([offer.origin])}?`} footer={footer}>
      <small>Nothing of it is stored unless you press Keep, and the agent never sees the password.</small>
      {offer.account === null ? (
        <label className={styles.name}>
          Account name
          <input
            aria-invalid={Boolean(problemOfName(name))}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
      ) : (
        <p className={styles.name}>It goes into your account “{offer.account}”.</p>
      )}
      {offer.loginName !== null && (
        <Checkbox
          label="Stay signed in"
          hint="The next run starts signed in."
          checked={staysSignedIn}
          onChange={setStaysSignedIn}
        />
      )}
      {offer.credential && (
        <Checkbox {...wordsForPassword(offer)} checked={savesPassword} onChange={setSavesPassword} />
      )}
    </Card>
  )
}

/** Offers what a run could add to the accounts. It waits beside the run, and outlasts it. */
export function Offer({ runId, hidden }: { runId: string; hidden: boolean }): ReactNode {
  const [signIn, setSignIn] = useState<SignInOffer | null>(null)
  const [address, setAddress] = useState<AddressOffer | null>(null)
  useFollow('runs.offer', { runId }, setSignIn)
  useFollow('runs.addressOffer', { runId }, setAddress)
  // An address is offered while the run waits, since that may be all that it waits for.
  if (address && (hidden || !signIn))
    return (
      <div className={styles.offer}>
        <AddressCard key={address.origin} runId={runId} offer={address} />
      </div>
    )
  return (
    signIn && (
      <div className={styles.offer} hidden={hidden}>
        <OfferCard key={JSON.stringify(signIn)} runId={runId} offer={signIn} />
      </div>
    )
  )
}
