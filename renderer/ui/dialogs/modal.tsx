import { CircleAlert } from 'lucide-react'
import { Dialog } from 'radix-ui'
import { type ReactNode, useEffect, useState } from 'react'
import { Button } from '../controls/button.tsx'
import { Callout } from '../feedback/callout.tsx'
import styles from './dialog.module.css'

interface ModalProps {
  title: string
  description?: ReactNode
  size?: 'medium' | 'wide' | 'large' | 'palette'
  role?: 'dialog' | 'alertdialog'
  onClose: () => void
  /** Called when it is gone, and the focus is back where it was. */
  onClosed?: () => void
  children: ReactNode
}

/** What had the focus before each dialog that is open. One that replaces another outlives its own opener. */
const allOpeners = new Set<(Element | null)[]>()

/** A dialog over the whole window, for as long as it is rendered. A click beside it does not lose what was typed. */
export function Modal({
  title,
  description,
  size,
  role = 'dialog',
  onClose,
  onClosed,
  children,
}: ModalProps): ReactNode {
  const [openers] = useState(() => [document.activeElement, ...[...allOpeners].flat()])
  useEffect(() => {
    allOpeners.add(openers)
    return () => void allOpeners.delete(openers)
  }, [openers])

  function giveFocusBack(): void {
    const opener = openers.find((element) => element?.isConnected && element !== document.body)
    if (opener instanceof HTMLElement) opener.focus()
    onClosed?.()
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        {/* Radix's own overlay injects a style sheet, which the content security policy forbids. */}
        <div className={styles.backdrop}>
          <Dialog.Content
            className={styles.dialog}
            role={role}
            aria-modal
            data-size={size}
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={giveFocusBack}
          >
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Description>{description}</Dialog.Description>
            {children}
          </Dialog.Content>
        </div>
      </Dialog.Portal>
    </Dialog.Root>
  )
}

export function ModalCancel({ disabled, children = 'Cancel' }: { disabled?: boolean; children?: string }): ReactNode {
  return (
    <Dialog.Close asChild>
      <Button disabled={disabled}>{children}</Button>
    </Dialog.Close>
  )
}

/** A toast is out of reach behind a dialog, so a failure shows inside it. */
export function ModalProblem({ title, problem }: { title: string; problem: string | null }): ReactNode {
  return (
    problem && (
      <Callout tone="bad" icon={CircleAlert} title={title}>
        {problem}
      </Callout>
    )
  )
}
