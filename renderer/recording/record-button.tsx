import { CircleDot } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { WebAddress } from '#shared/address'
import { messageOf } from '#shared/errors'
import { call } from '../engine/connection.ts'
import { useQuery } from '../engine/use-query.ts'
import { showRun } from '../navigation.ts'
import { loginAmong } from '../new-run/draft.ts'
import { NameField } from '../routines/name-field.tsx'
import { Button } from '../ui/button.tsx'
import { Checkbox } from '../ui/checkbox.tsx'
import dialog from '../ui/dialog.module.css'
import { Field } from '../ui/field.tsx'
import { Form } from '../ui/form.tsx'
import { Modal, ModalCancel, ModalProblem } from '../ui/modal.tsx'
import { useTask } from '../ui/use-task.ts'
import { openVault } from '../vault/unlocking.ts'
import styles from './record-button.module.css'

function RecordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState('')
  const [chosenLogin, chooseLogin] = useState<string | null>()
  const [realWindow, setRealWindow] = useState(false)
  const [isChecked, setIsChecked] = useState(false)
  const [problem, setProblem] = useState<string | null>(null)
  const [busy, start] = useTask((error) => setProblem(messageOf(error)))
  const { data: url, error } = WebAddress.safeParse(typed)
  const logins = useQuery('logins.list', url ? { url } : null).data ?? []

  // A browser that will not start is reported when the recording needs it.
  useEffect(() => void call('browser.warm', {}).catch(() => {}), [])

  async function record(): Promise<void> {
    setIsChecked(true)
    setProblem(null)
    if (!url) return
    // Asked afresh, because Enter can come before the logins of the address that was just typed are on show.
    const login = loginAmong(await call('logins.list', { url }).catch(() => []), chosenLogin)?.name ?? null
    if (login && !(await openVault(`This recording starts from the saved login “${login}”.`))) return
    showRun(await call('recordings.start', { url, login, browser: { kind: realWindow ? 'window' : 'hidden' } }))
  }

  return (
    <Modal
      size="medium"
      title="Record a routine"
      description="Do the chore once yourself. Then review what you did, and make a routine of it. Passwords are never recorded."
      onClose={onClose}
    >
      <Form className={styles.form} onSubmit={() => start(record)}>
        <Field stacked label="Start address" error={isChecked ? error?.issues[0]?.message : null}>
          {(control) => (
            <input
              {...control}
              inputMode="url"
              placeholder="Such as billing.example.com"
              spellCheck={false}
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
          )}
        </Field>
        <NameField
          label="Saved login"
          none="Start signed out"
          among={logins}
          value={loginAmong(logins, chosenLogin)?.name ?? null}
          onChange={chooseLogin}
        />
        <Checkbox
          label="Use a real window"
          hint="For passkeys, and sites that refuse a hidden browser."
          checked={realWindow}
          onChange={setRealWindow}
        />
        <ModalProblem title="The recording has not started" problem={problem} />
        <div className={dialog.buttons}>
          <ModalCancel disabled={busy} />
          <Button type="submit" look="primary" icon={CircleDot} busy={busy}>
            Start recording
          </Button>
        </div>
      </Form>
    </Modal>
  )
}

export function RecordButton(): ReactNode {
  const [isOpen, setIsOpen] = useState(false)
  return (
    <>
      <Button icon={CircleDot} onClick={() => setIsOpen(true)}>
        Record a routine
      </Button>
      {isOpen && <RecordDialog onClose={() => setIsOpen(false)} />}
    </>
  )
}
