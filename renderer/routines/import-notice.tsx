import { SquareCode } from 'lucide-react'
import type { ReactNode } from 'react'
import type { RoutineSummary } from '#shared/model/routines'
import { Callout } from '../ui/callout.tsx'

export function ImportNotice({ routine: { notice } }: { routine: RoutineSummary }): ReactNode {
  return (
    notice && (
      <Callout tone="waiting" icon={SquareCode} title="Before its first run">
        {notice}
      </Callout>
    )
  )
}
