import { type ReactNode, useEffect, useRef, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import dialog from '#renderer/ui/dialogs/dialog.module.css'
import { Field } from '#renderer/ui/forms/field.tsx'
import { Form } from '#renderer/ui/forms/form.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { messageOf } from '#shared/errors'
import type { VaultStatus } from '#shared/model/accounts'
import { explain } from '#shared/text/explain'
import styles from '../accounts.module.css'
import type { ClosedVault } from './unlocking.ts'

const SHORTEST_PASSPHRASE = 8

export function wordsFor(status: ClosedVault): { title: string; detail: string } {
  switch (status.state) {
    case 'locked':
      return { title: 'The vault is locked', detail: 'Once unlocked, the vault stays open until Wheelhouse quits.' }
    case 'needs_passphrase':
      return {
        title: 'Choose a passphrase for the vault',
        detail: explain(`${status.problem} A passphrase can protect the vault instead.`),
      }
    case 'unavailable':
      return {
        title: 'The vault cannot be opened',
        detail: explain(status.problem),
      }
  }
}

interface UnlockFormProps {
  status: ClosedVault
  onStatus: (status: VaultStatus) => void
  /** Buttons to go before the form's own. */
  children?: ReactNode
}

function TryAgain({ onStatus, children }: UnlockFormProps): ReactNode {
  const [tried, setTried] = useState(false)
  const [busy, start] = useTask()

  async function check(): Promise<void> {
    setTried(false)
    onStatus(await call('vault.status', {}))
    setTried(true)
  }

  return (
    <div className={dialog.buttons}>
      <output className={styles.remark}>{tried && 'Still out of reach.'}</output>
      {children}
      <Button look="primary" busy={busy} onClick={() => start(check)}>
        Try again
      </Button>
    </div>
  )
}

function Passphrase({ status, onStatus, children }: UnlockFormProps): ReactNode {
  const isNew = status.state === 'needs_passphrase'
  const [passphrase, setPassphrase] = useState('')
  const [repeated, setRepeated] = useState('')
  const [errors, setErrors] = useState<{ passphrase?: string; repeated?: string }>({})
  const box = useRef<HTMLInputElement>(null)
  const [busy, start] = useTask((error) => refuse(messageOf(error)))

  useEffect(() => box.current?.focus(), [])

  function refuse(problem: string): void {
    setErrors({ passphrase: problem })
    box.current?.select()
  }

  function submit(): void {
    if (passphrase === '') return refuse('Enter the passphrase')
    if (isNew && passphrase.length < SHORTEST_PASSPHRASE)
      return refuse(`Use at least ${SHORTEST_PASSPHRASE} characters`)
    if (isNew && repeated !== passphrase) return setErrors({ repeated: 'The two are not the same' })
    setErrors({})
    start(async () => onStatus(await call('vault.unlock', { passphrase })))
  }

  return (
    <Form className={styles.form} onSubmit={submit}>
      <Field
        stacked
        label="Passphrase"
        hint={isNew && 'It cannot be recovered. Without it, all that is in the vault is lost.'}
        error={errors.passphrase}
      >
        {(control) => (
          <input
            {...control}
            ref={box}
            type="password"
            value={passphrase}
            onChange={(event) => setPassphrase(event.target.value)}
          />
        )}
      </Field>
      {isNew && (
        <Field stacked label="Type it again" error={errors.repeated}>
          {(control) => (
            <input
              {...control}
              type="password"
              value={repeated}
              onChange={(event) => setRepeated(event.target.value)}
            />
          )}
        </Field>
      )}
      <div className={dialog.buttons}>
        {children}
        <Button type="submit" look="primary" busy={busy}>
          {isNew ? 'Set passphrase' : 'Unlock'}
        </Button>
      </div>
    </Form>
  )
}

/** The way into a closed vault, on the Accounts screen and in the dialog alike. */
export function UnlockForm(props: UnlockFormProps): ReactNode {
  return props.status.state === 'unavailable' ? <TryAgain {...props} /> : <Passphrase {...props} />
}
