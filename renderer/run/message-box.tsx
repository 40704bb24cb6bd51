import { ArrowUp } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '../engine/connection.ts'
import { IconButton } from '../ui/button.tsx'
import { isEnter } from '../ui/keys.ts'
import { useTask } from '../ui/use-task.ts'
import type { Run } from './fold.ts'
import styles from './message-box.module.css'

function placeholderOf({ spec, state }: Run): string {
  if (spec.decider.kind === 'tour') return 'A model would read this. The tour’s script does not.'
  if (state.phase === 'needs_person' && state.cause === 'stuck') return 'Tell the agent what to try…'
  return state.phase === 'needs_person' && !state.cause
    ? 'Answer the agent. Keep passwords for the page itself.'
    : 'Tell the agent something…'
}

export function MessageBox({ runId, run }: { runId: string; run: Run }): ReactNode {
  const [text, setText] = useState('')
  const [sending, start] = useTask()
  const isEmpty = text.trim() === ''

  async function send(): Promise<void> {
    if (isEmpty) return
    await call('runs.message', { runId, text })
    setText('')
  }

  return (
    <div className={styles.box}>
      <textarea
        aria-label="Message to the agent"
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
