import { MousePointerClick, TriangleAlert } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { useIsAlone } from '#renderer/engine/connection.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { formatAmount, formatDuration, formatSite } from '#renderer/ui/format.ts'
import { useNow } from '#renderer/ui/hooks/use-now.ts'
import { SCROLLS } from '#renderer/ui/layout/scrolls.ts'
import type { RecordingView } from '#shared/commands/recordings'
import type { ShowingView } from '#shared/commands/showing'
import { allSteps, childrenOf, sentenceOf, stepsOfKind } from '#shared/model/steps'
import { ClosedRecording } from './closed-recording.tsx'
import { ReviewButton } from './finish-buttons.tsx'
import { depthsOf, MoveRow } from './move-row.tsx'
import styles from './recording-panel.module.css'
import { ShowingTools } from './tools/showing-tools.tsx'

function Elapsed({ since }: { since: string }): ReactNode {
  return <time>{formatDuration(Math.max(0, useNow(500) - Date.parse(since)))}</time>
}

/** The sentence of each step that uses a value, by the id of its move. */
function linkedSentences(showing: ShowingView | undefined): Map<string, string> {
  const steps = showing?.procedure.steps ?? []
  const signIns = stepsOfKind(steps, 'sign_in').flatMap((step) => step.steps)
  const sentences = allSteps(steps).map(
    (step) => [step.id, signIns.some(({ id }) => id === step.id) ? '' : sentenceOf(step)] as const,
  )
  return new Map(sentences.filter(([, sentence]) => /(?<!\{\{)\{\{(?!\{\{)/.test(sentence)))
}

function Moves({
  moves,
  isActive,
  insertion,
  showing,
}: RecordingView & { showing: ShowingView | undefined }): ReactNode {
  const linked = linkedSentences(showing)
  // A mark that came with the steps inside it says so in its own sentence.
  for (const { id, mark } of moves) if (mark && childrenOf(mark.step).length > 0) linked.delete(id)
  const depths = depthsOf(moves)
  const scroller = useRef<HTMLOListElement>(null)
  const latest = moves.at(-1)?.sentence

  useEffect(() => {
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight })
  }, [moves.length, latest, showing])

  if (moves.length === 0)
    return (
      <Empty
        icon={<MousePointerClick />}
        title={
          isActive
            ? insertion
              ? 'Show the steps that go here'
              : 'Do the chore as you always do'
            : 'Nothing was recorded'
        }
      >
        {isActive && 'Each click and entry shows up here. Passwords are never recorded.'}
      </Empty>
    )
  return (
    <ol ref={scroller} className={styles.moves} aria-label="Recorded steps" {...SCROLLS}>
      {moves.map((move, index) => (
        <MoveRow key={move.id} move={move} number={index + 1} depth={depths[index] ?? 0} linked={linked.get(move.id)} />
      ))}
    </ol>
  )
}

function Panel({ recording }: { recording: RecordingView }): ReactNode {
  const { url, createdAt, isActive, cutOff, moves, insertion } = recording
  const hasTools = !useIsAlone() && isActive
  const { data: showing } = useStream('showing.watch', hasTools ? { runId: recording.id } : null)
  const isLastUnfit = isActive && moves.at(-1)?.warning !== undefined
  const loops = moves.flatMap(({ mark }) => (mark?.kind === 'begin' && mark.step.kind === 'for_each' ? mark.step : []))
  // Only one item of the inner loop is shown, so the row of the outer one is not done.
  const leavesRowNew = insertion && loops.slice(0, -1).some(({ onlyNew }) => onlyNew)
  return (
    <div className={styles.panel}>
      <header data-tone={isActive ? 'recording' : 'plain'} data-active={isActive}>
        <h1>
          <span className={styles.dot} />
          {isActive ? 'Recording' : 'The recording has ended'}
          {isActive && <Elapsed since={createdAt} />}
        </h1>
        <p>
          {formatAmount(moves.length, 'step')} on {formatSite(url)}
        </p>
      </header>
      <Moves {...recording} showing={showing} />
      <footer>
        <div aria-live="assertive">
          {isLastUnfit && (
            <Callout tone="waiting" icon={TriangleAlert} title="That step cannot be replayed">
              <small>Do it another way if you can. Otherwise the routine will ask you to do it.</small>
            </Callout>
          )}
          {leavesRowNew && (
            <Callout tone="waiting" icon={TriangleAlert} title="The next run may do this row again">
              <small>
                A row with a loop inside it stays new. If you change the site for it, undo that before the next run.
              </small>
            </Callout>
          )}
          {cutOff && (
            <Callout tone="waiting" icon={TriangleAlert} title="It was cut off, and its steps are kept">
              <small>{cutOff}</small>
            </Callout>
          )}
        </div>
        {!isActive && <ReviewButton runId={recording.id} />}
      </footer>
      {hasTools && <ShowingTools runId={recording.id} replaces={insertion?.replaces} />}
    </div>
  )
}

/** The run screen's side panel for a demonstration. */
export function RecordingPanel({ runId }: { runId: string }): ReactNode {
  const { data: recording } = useStream('recordings.watch', { runId })
  return recording === null ? <ClosedRecording /> : recording && <Panel recording={recording} />
}
