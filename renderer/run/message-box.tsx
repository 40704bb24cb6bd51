import { ArrowUp } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { call } from '../engine/connection.ts'
import { IconButton } from '../ui/button.tsx'
import { isEnter } from '../ui/keys.ts'
import { useTask } from '../ui/use-task.ts'
import type { Run } from './fold.ts'
import styles from './message-box.module.css'
import { asksInWords, isLent, readerOf } from './standing.ts'

function placeholderOf({ spec, state }: Run): string {
  if (spec.decider.kind === 'tour') return 'A model would read this. The tour’s script does not.'
  if (state.phase === 'resting') return 'Give a follow-up goal, in the same browser…'
  if (state.phase === 'needs_person' && state.cause === 'stuck') return 'Tell the agent what to try…'
  if (state.phase === 'needs_person' && !state.cause)
    return `Answer ${readerOf(spec)}. Keep passwords for the page itself.`
  return isLent(spec)
    ? `Tell ${readerOf(spec)} something. It reads it with its next step.`
    : 'Tell the agent something…'
}

export function MessageBox({ runId, run }: { runId: string; run: Run }): ReactNode {
  const [text, setText] = useState('')
  const [sending, start] = useTask()
  const isEmpty = text.trim() === ''
  const isResting = run.state.phase === 'resting'
  const isAwaited = asksInWords(run.state)
  const box = useRef<HTMLTextAreaElement>(null)

  useEffect(() => {
    // It never takes the keys from another field.
    if (isAwaited && !document.activeElement?.matches('input, textarea')) box.current?.focus()
  }, [isAwaited])

  async function send(): Promise<void> {
    if (isEmpty) return
    await (isResting ? call('runs.followUp', { runId, goal: text }) : call('runs.message', { runId, text }))
    setText('')
  }

  return (
    <div className={styles.box} data-awaited={isAwaited}>
      <textarea
        ref={box}
        data-pane
        aria-label={isResting ? 'Follow-up goal' : `Message to ${readerOf(run.spec)}`}
        rows={2}
        placeholder={placeholderOf(run)}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (!isEnter(event) || event.shiftKey) return
          event.preventDefault()
          start(send)
        }}
      />
      <IconButton
        label="Send"
        icon={ArrowUp}
        look={isEmpty ? 'quiet' : 'primary'}
        busy={sending}
        disabled={isEmpty}
        onClick={() => start(send)}
      />
    </div>
  )
}
