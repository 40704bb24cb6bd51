import { Globe } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { refreshQueries } from '#renderer/engine/use-query.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { formatOrigins } from '#renderer/ui/format.ts'
import { onSingleClick, useArmed } from '#renderer/ui/hooks/use-armed.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { Card, CardButtons } from '#renderer/ui/layout/card.tsx'
import { messageOf } from '#shared/errors'
import type { AddressOffer } from '#shared/model/accounts'
import { openVault } from '../vault/unlocking.ts'
import styles from './offer-card.module.css'

/** Offers to let an account's password be typed at another address of its site. */
export function AddressCard({ runId, offer }: { runId: string; offer: AddressOffer }): ReactNode {
  const { origin, accounts } = offer
  const [name, setName] = useState(accounts[0]?.name)
  const [problem, setProblem] = useState<string | null>(null)
  const [busy, start] = useTask((error) => setProblem(messageOf(error)))
  const armed = useArmed()
  const address = formatOrigins([origin])
  const known = formatOrigins(accounts.find((each) => each.name === name)?.origins ?? [])

  async function add(): Promise<void> {
    if (!(await openVault('The account is kept in it.'))) return
    await call('runs.answerAddressOffer', { runId, origin, account: name })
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
        <Button
          disabled={busy}
          onClick={onSingleClick(() => start(() => call('runs.answerAddressOffer', { runId, origin })))}
        >
          Not now
        </Button>
        <Button look="primary" busy={busy} disabled={!armed} onClick={onSingleClick(() => start(add))}>
          Add address
        </Button>
      </CardButtons>
    </>
  )
  return (
    <Card tone="agent" icon={Globe} title={`Use “${name}” at ${address} too?`} footer={footer}>
      <small>
        This account is for {known}, and the sign-in form is at {address}. Add that address only if you trust it with
        the password.
      </small>
      {accounts.length > 1 && (
        <label className={styles.name}>
          Account
          <select value={name} onChange={(event) => setName(event.target.value)}>
            {accounts.map((each) => (
              <option key={each.name} value={each.name}>
                {each.username ? `${each.name} (${each.username})` : each.name}
              </option>
            ))}
          </select>
        </label>
      )}
    </Card>
  )
}
