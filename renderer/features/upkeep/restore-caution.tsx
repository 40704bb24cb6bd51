import { ArchiveRestore } from 'lucide-react'
import type { ReactNode } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import type { ResumedWork } from '#shared/model/upkeep'

export function RestoreCaution({ about }: { about: ResumedWork }): ReactNode {
  const caution = useQuery('backup.caution', { about }).data
  return (
    caution && (
      <Callout tone="waiting" icon={ArchiveRestore} title="This may repeat work">
        {caution}
      </Callout>
    )
  )
}
