import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { formatAmount } from '#renderer/ui/format.ts'
import type { RecordingView } from '#shared/commands/recordings'

/** What went wrong while it was recorded. */
export function Warnings({ cutOff, moves, leftOut }: RecordingView): ReactNode {
  const unfit = moves.filter(({ id, warning }) => warning && !leftOut.includes(id)).length
  return (
    <>
      {cutOff && (
        <Callout tone="waiting" icon={TriangleAlert} title="The recording was cut off, and its steps are kept">
          <small>{cutOff}</small>
        </Callout>
      )}
      {unfit > 0 && (
        <Callout tone="waiting" icon={TriangleAlert} title={`${formatAmount(unfit, 'step')} cannot be replayed`}>
          <small>The routine will wait there for you, unless you leave {unfit === 1 ? 'it' : 'them'} out.</small>
        </Callout>
      )}
    </>
  )
}
