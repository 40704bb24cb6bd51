import { KeyRound } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { messageOf } from '#shared/errors'
import type { SignInOffer } from '#shared/vault'
import { call } from '../engine/connection.ts'
import { useFollow } from '../engine/use-follow.ts'
import { refreshQueries } from '../engine/use-query.ts'
import { Button } from '../ui/button.tsx'
import { Checkbox } from '../ui/checkbox.tsx'
import { formatOrigins } from '../ui/format.ts'
import { onSingleClick, useArmed } from '../ui/use-armed.ts'
import { useTask } from '../ui/use-task.ts'
import { problemOfName } from '../vault/credential-draft.ts'
import { openVault } from '../vault/unlocking.ts'
import { Card, CardButtons } from './card.tsx'
import styles from './offer-card.module.css'

interface Part {
  wanted: boolean
  name: string
}

interface PartFieldProps {
  label: string
  hint: string
  nameLabel: string
  part: Part
  onChange: (part: Part) => void
}

function PartField({ label, hint, nameLabel, part, onChange }: PartFieldProps): ReactNode {
  return (
    <div>
      <Checkbox label={label} hint={hint} checked={part.wanted} onChange={(wanted) => onChange({ ...part, wanted })} />
      {part.wanted && (
        <label className={styles.name}>
          Name
          <input
            aria-label={nameLabel}
            aria-invalid={Boolean(problemOfName(part.name))}
            value={part.name}
            onChange={(event) => onChange({ ...part, name: event.target.value })}
          />
        </label>
      )}
    </div>
  )
}

const partOf = (name: string | null | undefined): Part => ({ wanted: Boolean(name), name: name ?? '' })
const nameOf = ({ wanted, name }: Part): string | undefined => (wanted ? name : undefined)

function OfferCard({ runId, offer }: { runId: string; offer: SignInOffer }): ReactNode {
  const [login, setLogin] = useState(partOf(offer.loginName))
  const [credential, setCredential] = useState(partOf(offer.credential?.name))
  const [problem, setProblem] = useState<string | null>(null)
  const [busy, start] = useTask((error) => setProblem(messageOf(error)))
  const armed = useArmed()

  async function keep(): Promise<void> {
    const misnamed = [login, credential].map((part) => part.wanted && problemOfName(part.name)).find(Boolean)
    setProblem(misnamed || null)
    if (misnamed || !(await openVault('Your sign-in will be kept in it.'))) return
    await call('runs.answerOffer', { runId, loginName: nameOf(login), credentialName: nameOf(credential) })
    refreshQueries()
  }

  const footer = (
    <>
      {problem && (
        <p className={styles.problem} role="alert">
          {problem}
        </p>
      )}
      <CardButtons>
        <Button disabled={busy} onClick={onSingleClick(() => start(() => call('runs.answerOffer', { runId })))}>
          Not now
        </Button>
        <Button
          look="primary"
          busy={busy}
          disabled={!armed || !(login.wanted || credential.wanted)}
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
      {offer.loginName !== null && (
        <PartField
          label="Keep the login"
          hint="The next run starts signed in."
          nameLabel="Name of the login"
          part={login}
          onChange={setLogin}
        />
      )}
      {offer.credential && (
        <PartField
          label={offer.credential.replaces ? 'Replace the saved password' : 'Save the credential'}
          hint={`The agent can sign in${offer.credential.username && ` as ${offer.credential.username}`} by itself.`}
          nameLabel="Name of the credential"
          part={credential}
          onChange={setCredential}
        />
      )}
    </Card>
  )
}

/** Offers to keep what the person signed in with. It waits beside the run, and outlasts it. */
export function Offer({ runId, hidden }: { runId: string; hidden: boolean }): ReactNode {
  const [offer, setOffer] = useState<SignInOffer | null>(null)
  useFollow('runs.offer', { runId }, setOffer)
  return (
    offer && (
      <div className={styles.offer} hidden={hidden}>
        <OfferCard key={JSON.stringify(offer)} runId={runId} offer={offer} />
      </div>
    )
  )
}
