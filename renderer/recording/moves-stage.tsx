import { ChevronLeft, ChevronRight, MousePointerClick, TriangleAlert } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { RecordingView } from '#shared/recording-commands'
import { Offer } from '../run/offer-card.tsx'
import { IconButton } from '../ui/button.tsx'
import { Callout } from '../ui/callout.tsx'
import { Empty } from '../ui/empty.tsx'
import { formatAmount } from '../ui/format.ts'
import { CompileBar } from './compile-bar.tsx'
import { Keyframe } from './keyframe.tsx'
import styles from './moves-stage.module.css'
import review from './review.module.css'
import { ReviewedMove } from './reviewed-move.tsx'

function Warnings({ cutOff, moves, leftOut }: RecordingView): ReactNode {
  const unfit = moves.filter(({ id, warning }) => warning && !leftOut.includes(id)).length
  return (
    <div className={styles.warnings}>
      {cutOff && (
        <Callout tone="waiting" icon={TriangleAlert} title="The recording was cut off, and its moves are kept">
          <small>{cutOff}</small>
        </Callout>
      )}
      {unfit > 0 && (
        <Callout tone="waiting" icon={TriangleAlert} title={`${formatAmount(unfit, 'move')} cannot be replayed`}>
          <small>The routine will wait there for you, unless you leave {unfit === 1 ? 'it' : 'them'} out.</small>
        </Callout>
      )}
    </div>
  )
}

export function MovesStage({ recording, onCompiled }: { recording: RecordingView; onCompiled: () => void }): ReactNode {
  const { id, moves, leftOut } = recording
  const [chosen, choose] = useState(0)
  const move = moves[chosen]
  return (
    <>
      <section className={styles.picture} aria-label="Keyframe">
        {move && (
          <header>
            <IconButton
              label="Previous move"
              icon={ChevronLeft}
              disabled={chosen === 0}
              onClick={() => choose(chosen - 1)}
            />
            <IconButton
              label="Next move"
              icon={ChevronRight}
              disabled={chosen === moves.length - 1}
              onClick={() => choose(chosen + 1)}
            />
            <strong>
              Move {chosen + 1} of {moves.length}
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
        <Warnings {...recording} />
      </section>
      <aside className={review.side}>
        <Offer runId={id} hidden={false} />
        <ol className={styles.moves} aria-label="Moves">
          {moves.map((each, index) => (
            <ReviewedMove
              key={each.id}
              recordingId={id}
              move={each}
              index={index}
              isChosen={index === chosen}
              isLeftOut={leftOut.includes(each.id)}
              onChoose={(next) => choose(Math.min(moves.length - 1, Math.max(0, next)))}
            />
          ))}
        </ol>
      </aside>
      <CompileBar recording={recording} onCompiled={onCompiled} />
    </>
  )
}
