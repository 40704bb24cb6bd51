import { CircleCheck, type LucideIcon } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { messageOf } from '#shared/errors'
import { Button } from '../controls/button.tsx'
import { Callout } from '../feedback/callout.tsx'
import { Form } from '../forms/form.tsx'
import { useTask } from '../hooks/use-task.ts'
import styles from './dialog.module.css'
import { Modal, ModalCancel, ModalProblem } from './modal.tsx'

export interface FormDialogProps {
  title: string
  description?: ReactNode
  size?: 'medium' | 'wide'
  /** The words on the button that does it. */
  action: string
  /** The title over whatever `onSubmit` throws. */
  failure: string
  onSubmit: () => unknown
  /** A second way to submit, beside the first. */
  other?: { action: string; onSubmit: () => unknown }
  /** Another way altogether, which leaves this form. */
  aside?: { action: string; icon: LucideIcon; onChoose: () => void }
  /** Tries out what is typed, and says how that went. The dialog stays open. */
  trial?: { action: string; success: string; failure: string; onTry: () => Promise<unknown> }
  onClose: () => void
  children: ReactNode
}

/** A dialog of fields. It closes once `onSubmit` is through, and keeps what was typed if that fails. */
export function FormDialog({
  action,
  failure,
  onSubmit,
  other,
  aside,
  trial,
  children,
  size = 'medium',
  ...modal
}: FormDialogProps): ReactNode {
  const [problem, setProblem] = useState<string | null>(null)
  const [busy, start] = useTask((error) => setProblem(messageOf(error)))
  const [tried, setTried] = useState<{ problem: string | null } | null>(null)
  const [trying, startTrial] = useTask((error) => setTried({ problem: messageOf(error) }))

  /** What was said of the fields no longer holds once they change, or are tried again. */
  function forgetOutcome(): void {
    setProblem(null)
    setTried(null)
  }

  async function tryOut(work: () => Promise<unknown>): Promise<void> {
    forgetOutcome()
    await work()
    setTried({ problem: null })
  }

  async function submit(work: () => unknown): Promise<void> {
    forgetOutcome()
    await work()
    modal.onClose()
  }

  return (
    <Modal size={size} {...modal}>
      <Form className={styles.form} spellCheck={false} onSubmit={() => start(() => submit(onSubmit))}>
        <div className={styles.fields} onChange={forgetOutcome} onInput={forgetOutcome}>
          {children}
        </div>
        <ModalProblem title={failure} problem={problem} />
        {trial && tried && <ModalProblem title={trial.failure} problem={tried.problem} />}
        {trial && tried?.problem === null && (
          <output>
            <Callout tone="good" icon={CircleCheck} title={trial.success} />
          </output>
        )}
        <div className={styles.buttons}>
          {trial && (
            <Button data-aside busy={trying} onClick={() => startTrial(() => tryOut(trial.onTry))}>
              {trial.action}
            </Button>
          )}
          {aside && (
            <Button data-aside icon={aside.icon} onClick={aside.onChoose}>
              {aside.action}
            </Button>
          )}
          <ModalCancel />
          {other && (
            <Button disabled={busy} onClick={() => start(() => submit(other.onSubmit))}>
              {other.action}
            </Button>
          )}
          <Button type="submit" look="primary" busy={busy}>
            {action}
          </Button>
        </div>
      </Form>
    </Modal>
  )
}
