import { ArrowUp } from 'lucide-react'
import { type ComponentProps, type ReactNode } from 'react'
import { useTask } from '../hooks/use-task.ts'
import { useTyped } from '../hooks/use-typed.ts'
import { isEnter } from '../keys.ts'
import { IconButton } from './button.tsx'
import styles from './send-box.module.css'

interface SendBoxProps extends Pick<
  ComponentProps<'textarea'>,
  'ref' | 'aria-label' | 'placeholder' | 'disabled' | 'onInput'
> {
  /** The name under which its text is kept. */
  name: string
  /** The button's name. */
  action: string
  /** The text stays in the box if this fails. */
  onSend: (text: string) => Promise<unknown>
  /** Typing goes on, but nothing is sent. */
  isHeld?: boolean
  isAwaited?: boolean
}

/** A few lines of text that Enter sends. */
export function SendBox({ name, action, onSend, isHeld, isAwaited, ...textarea }: SendBoxProps): ReactNode {
  const { text, setText, dropSent } = useTyped(name)
  const [sending, start] = useTask()
  const maySend = text.trim() !== '' && !isHeld

  function send(): void {
    if (maySend) start(() => onSend(text).then(dropSent))
  }

  return (
    <div className={styles.box} data-awaited={isAwaited}>
      <textarea
        {...textarea}
        data-pane
        rows={2}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (!isEnter(event) || event.shiftKey) return
          event.preventDefault()
          send()
        }}
      />
      <IconButton
        label={action}
        icon={ArrowUp}
        look={maySend ? 'primary' : 'quiet'}
        busy={sending}
        disabled={!maySend}
        onClick={send}
      />
    </div>
  )
}
