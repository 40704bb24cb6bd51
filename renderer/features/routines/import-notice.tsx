import { SquareCode } from 'lucide-react'
import type { ReactNode } from 'react'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import type { RoutineSummary } from '#shared/model/routines'

export function ImportNotice({ routine: { notice } }: { routine: RoutineSummary }): ReactNode {
  return (
    notice && (
      <Callout tone="waiting" icon={SquareCode} title="Before its first run">
        {notice}
      </Callout>
    )
  )
}
