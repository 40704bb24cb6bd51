import { type ReactNode, useEffect, useRef } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { CopyButton } from '#renderer/ui/controls/copy-button.tsx'
import { SendBox } from '#renderer/ui/controls/send-box.tsx'
import { useTyped } from '#renderer/ui/hooks/use-typed.ts'
import { CardButtons } from '#renderer/ui/layout/card.tsx'
import styles from './message-box.module.css'
import type { Run } from './state/fold.ts'
import { asksInWords, endingOf, hasReader, readerOf } from './state/headline.ts'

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

type Meaning = 'message' | 'followUp'

/** What a text would be if it were sent now. Null if nobody would read it. */
function meaningOf(run: Run, alone: boolean): Meaning | null {
  const { phase } = run.state
  if (!hasReader(run) || phase === 'finished') return null
  if (phase !== 'resting') return 'message'
  // A run's own address cannot start another goal.
  return alone ? null : 'followUp'
}

function whyUnsent({ state }: Run, meaning: Meaning | null): string {
  if (meaning === 'followUp') return 'The run ended before this was sent. As a follow-up, it would be a new goal.'
  if (meaning === 'message') return 'You began this as a follow-up, but the run is under way again.'
  return endingOf(state) ? 'The run ended before this was sent.' : 'The run went on before this was sent.'
}

/** A text keeps the meaning that it had when it was begun. If the run has moved on since, the operator is asked. */
export function MessageBox({ runId, run, alone }: { runId: string; run: Run; alone: boolean }): ReactNode {
  const name = `message ${runId}`
  const { text, setText } = useTyped(name)
  const { text: begunAs, setText: beginAs } = useTyped(`${name} begun as`)
  const meaning = meaningOf(run, alone)
  const isOvertaken = text !== '' && begunAs !== meaning
  const isFollowUp = (isOvertaken ? begunAs : meaning) === 'followUp'
  const isAwaited = asksInWords(run.state)
  const box = useRef<HTMLTextAreaElement>(null)

  useEffect(() => {
    // It never takes the keys from another field.
    if (isAwaited && !document.activeElement?.matches('input, textarea')) box.current?.focus()
  }, [isAwaited])

  function keepAs(chosen: Meaning): void {
    beginAs(chosen)
    box.current?.focus()
  }

  if (!meaning && text === '') return null
  return (
    <div className={styles.box} data-overtaken={isOvertaken}>
      {isOvertaken && (
        <div className={styles.unsent}>
          <p role="alert">{whyUnsent(run, meaning)}</p>
          <CardButtons>
            <Button onClick={() => setText('')}>Discard</Button>
            {meaning ? (
              <Button onClick={() => keepAs(meaning)}>
                Make it a {meaning === 'followUp' ? 'follow-up' : 'message'}
              </Button>
            ) : (
              <CopyButton text={text} />
            )}
          </CardButtons>
        </div>
      )}
      <SendBox
        ref={box}
        name={name}
        aria-label={isFollowUp ? 'Follow-up goal' : `Message to ${readerOf(run.spec)}`}
        placeholder={placeholderOf(run)}
        action="Send"
        isHeld={isOvertaken}
        isAwaited={isAwaited}
        onInput={() => text === '' && meaning && beginAs(meaning)}
        onSend={(typed) =>
          isFollowUp ? call('runs.followUp', { runId, goal: typed }) : call('runs.message', { runId, text: typed })
        }
      />
    </div>
  )
}
