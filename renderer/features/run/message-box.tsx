import { type ReactNode, useEffect, useRef } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { SendBox } from '#renderer/ui/controls/send-box.tsx'
import type { Run } from './state/fold.ts'
import { asksInWords, readerOf } from './state/headline.ts'

function placeholderOf({ spec, state }: Run): string {
  if (spec.decider.kind === 'tour') return 'A model would read this. The tour’s script does not.'
  if (state.phase === 'resting') return 'Give a follow-up goal, in the same browser…'
  if (state.phase === 'needs_person' && state.cause === 'stuck') return 'Tell the agent what to try…'
  if (state.phase === 'needs_person' && !state.cause)
    return `Answer ${readerOf(spec)}. Keep passwords for the page itself.`
  return spec.kind === 'program'
    ? `Tell ${readerOf(spec)} something. It reads it with its next step.`
    : 'Tell the agent something…'
}

export function MessageBox({ runId, run }: { runId: string; run: Run }): ReactNode {
  const isResting = run.state.phase === 'resting'
  const isAwaited = asksInWords(run.state)
  const box = useRef<HTMLTextAreaElement>(null)

  useEffect(() => {
    // It never takes the keys from another field.
    if (isAwaited && !document.activeElement?.matches('input, textarea')) box.current?.focus()
  }, [isAwaited])

  return (
    <SendBox
      ref={box}
      aria-label={isResting ? 'Follow-up goal' : `Message to ${readerOf(run.spec)}`}
      placeholder={placeholderOf(run)}
      action="Send"
      isAwaited={isAwaited}
      onSend={(text) =>
        isResting ? call('runs.followUp', { runId, goal: text }) : call('runs.message', { runId, text })
      }
    />
  )
}
