import { ArrowUp } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { ModelWork } from '#shared/drafts'
import { useEngine } from '../engine/connection.ts'
import styles from '../run/message-box.module.css'
import { IconButton } from '../ui/button.tsx'
import { isEnter } from '../ui/keys.ts'
import { useTask } from '../ui/use-task.ts'
import { revise } from './revise.ts'

export function ReviseBox({ recordingId, work }: { recordingId: string; work: ModelWork | null }): ReactNode {
  const hasModel = useEngine((engine) => Boolean(engine.settings?.model))
  const [text, setText] = useState('')
  const [sending, start] = useTask()
  const maySend = text.trim() !== '' && work?.status !== 'working'

  async function send(): Promise<void> {
    if (!maySend) return
    await revise({ recordingId, request: text })
    setText('')
  }

  return (
    <div className={styles.box}>
      <textarea
        aria-label="Say what should change"
        rows={2}
        disabled={!hasModel}
        placeholder={hasModel ? 'Say what should change…' : 'Choose a model in Settings to revise in words'}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (!isEnter(event) || event.shiftKey) return
          event.preventDefault()
          start(send)
        }}
      />
      <IconButton
        label="Revise"
        icon={ArrowUp}
        look={maySend ? 'primary' : 'quiet'}
        busy={sending}
        disabled={!maySend}
        onClick={() => start(send)}
      />
    </div>
  )
}
