import { EyeOff, Undo2 } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Details } from '#renderer/ui/layout/details.tsx'
import type { RecordedMove } from '#shared/model/recordings'
import { MoveRow } from '../move-row.tsx'
import styles from './reviewed-move.module.css'

const ARROWS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 }
const clock = new Intl.DateTimeFormat('en', { minute: '2-digit', second: '2-digit', fractionalSecondDigits: 3 })

function rawDetailsOf({ raw, action, target, to, expects, writes, mark }: RecordedMove): object {
  if (mark) return mark.step
  const events = raw.map(({ at, type, detail }) => `${clock.format(at)} ${type} ${detail}`.trim())
  return { events, action, target, to, expects, writes }
}

interface ReviewedMoveProps {
  recordingId: string
  move: RecordedMove
  index: number
  depth: number
  isChosen: boolean
  isInRange: boolean
  isLeftOut: boolean
  /** With `extend`, the moves up to it join the range. */
  onChoose: (index: number, extend: boolean) => void
  onToggleRange: () => void
}

/** Only the chosen move is in the tab order. The arrow keys lead to the others. */
export function ReviewedMove({
  recordingId,
  move,
  index,
  depth,
  isChosen,
  isInRange,
  isLeftOut,
  onChoose,
  onToggleRange,
}: ReviewedMoveProps): ReactNode {
  const chooser = useRef<HTMLButtonElement>(null)
  const tabIndex = isChosen ? 0 : -1

  useEffect(() => {
    if (!isChosen) return
    chooser.current?.scrollIntoView({ block: 'nearest' })
    if (chooser.current?.closest('ol')?.contains(document.activeElement)) chooser.current.focus()
  }, [isChosen])

  return (
    <MoveRow move={move} number={index + 1} depth={depth} data-left-out={isLeftOut}>
      <button
        ref={chooser}
        type="button"
        className={styles.choose}
        aria-label={`Recorded step ${index + 1}${isLeftOut ? ', left out' : ''}: ${move.sentence}`}
        aria-pressed={isInRange}
        tabIndex={tabIndex}
        onClick={(event) => onChoose(index, event.shiftKey)}
        onKeyDown={(event) => {
          if (event.key === 'Delete' || event.key === 'Backspace') return onToggleRange()
          const by = ARROWS[event.key]
          if (!by) return
          event.preventDefault()
          onChoose(index + by, event.shiftKey)
        }}
      />
      <span className={styles.leaveOut} data-shown={isChosen || isLeftOut}>
        <IconButton
          label={isLeftOut ? `Put step ${index + 1} back` : `Leave step ${index + 1} out`}
          icon={isLeftOut ? Undo2 : EyeOff}
          tabIndex={tabIndex}
          onClick={() => attempt(call('recordings.leaveOut', { recordingId, moveId: move.id, isLeftOut: !isLeftOut }))}
        />
      </span>
      {isChosen && <Details of={rawDetailsOf(move)} />}
    </MoveRow>
  )
}
