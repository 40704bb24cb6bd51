import { ChevronLeft, ChevronRight, EyeOff, MousePointerClick, Undo2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { Offer } from '#renderer/features/accounts/offers/offer-card.tsx'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import type { RecordingView } from '#shared/commands/recordings'
import { depthsOf } from '../move-row.tsx'
import review from '../review.module.css'
import { Warnings } from '../warnings.tsx'
import { Keyframe } from './keyframe.tsx'
import styles from './moves-stage.module.css'
import { ReviewedMove } from './reviewed-move.tsx'

export function MovesStage({ recording }: { recording: RecordingView }): ReactNode {
  const { id, moves, leftOut } = recording
  const [{ anchor, chosen }, setRange] = useState({ anchor: 0, chosen: 0 })
  const move = moves[chosen]
  const depths = depthsOf(moves)
  const range = moves.slice(Math.min(anchor, chosen), Math.max(anchor, chosen) + 1)
  const isRangeOut = range.every((each) => leftOut.includes(each.id))

  function choose(index: number, extend = false): void {
    const next = Math.min(moves.length - 1, Math.max(0, index))
    setRange({ anchor: extend ? anchor : next, chosen: next })
  }

  function toggleRange(): void {
    const change = { recordingId: id, isLeftOut: !isRangeOut }
    attempt(Promise.all(range.map((each) => call('recordings.leaveOut', { ...change, moveId: each.id }))))
  }

  return (
    <>
      <section className={styles.picture} aria-label="Picture">
        {move && (
          <header>
            <IconButton
              label="Previous step"
              icon={ChevronLeft}
              disabled={chosen === 0}
              onClick={() => choose(chosen - 1)}
            />
            <IconButton
              label="Next step"
              icon={ChevronRight}
              disabled={chosen === moves.length - 1}
              onClick={() => choose(chosen + 1)}
            />
            <strong>
              Recorded step {chosen + 1} of {moves.length}
            </strong>
            <span title={move.url}>{move.url}</span>
          </header>
        )}
        <div className={styles.stage}>
          {move ? (
            <Keyframe key={move.id} recordingId={id} move={move} />
          ) : (
            <Empty icon={<MousePointerClick />} title="Nothing was recorded">
              Delete this recording, and record the chore again.
            </Empty>
          )}
        </div>
        <div className={styles.warnings}>
          <Warnings {...recording} />
        </div>
      </section>
      <aside className={review.side} aria-label="What you did">
        <Offer runId={id} hidden={false} />
        <ol className={styles.moves} aria-label="Recorded steps">
          {moves.map((each, index) => (
            <ReviewedMove
              key={each.id}
              recordingId={id}
              move={each}
              index={index}
              depth={depths[index] ?? 0}
              isChosen={index === chosen}
              isInRange={range.includes(each)}
              isLeftOut={leftOut.includes(each.id)}
              onChoose={choose}
              onToggleRange={toggleRange}
            />
          ))}
        </ol>
        {moves.length > 1 && (
          <div className={styles.range}>
            {range.length > 1 ? (
              <Button icon={isRangeOut ? Undo2 : EyeOff} onClick={toggleRange}>
                {isRangeOut ? `Put ${range.length} steps back` : `Leave ${range.length} steps out`}
              </Button>
            ) : (
              <p>
                Hold <kbd>Shift</kbd> to choose several, and leave them out together.
              </p>
            )}
          </div>
        )}
      </aside>
    </>
  )
}
