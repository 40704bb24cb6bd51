import type { ReactNode } from 'react'
import { Button } from '../controls/button.tsx'
import { attempt } from '../feedback/errors.ts'
import styles from './dialog.module.css'
import { Modal, ModalCancel } from './modal.tsx'

interface ConfirmProps {
  title: string
  /** The words on the button that does it. */
  action: string
  onConfirm: () => Promise<unknown>
  onClose: () => void
  /** Below the words, such as a list of what depends on it. */
  details?: ReactNode
  /** Until the details are there to be read. */
  isWaiting?: boolean
  /** What will be lost. */
  children: ReactNode
}

/** Asks before something that cannot be undone. */
export function Confirm({ title, action, onConfirm, onClose, details, isWaiting, children }: ConfirmProps): ReactNode {
  function confirm(): void {
    onClose()
    attempt(onConfirm())
  }

  return (
    <Modal
      role="alertdialog"
      title={title}
      description={children}
      size={details ? 'medium' : undefined}
      onClose={onClose}
    >
      {details}
      <div className={styles.buttons}>
        <ModalCancel />
        <Button look="danger" disabled={isWaiting} onClick={confirm}>
          {action}
        </Button>
      </div>
    </Modal>
  )
}
