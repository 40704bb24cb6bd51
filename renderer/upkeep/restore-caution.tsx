import { ArchiveRestore } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Work } from '#shared/model/upkeep'
import { useQuery } from '../engine/use-query.ts'
import { Callout } from '../ui/callout.tsx'

export function RestoreCaution({ about }: { about: Work }): ReactNode {
  const caution = useQuery('backup.caution', { about }).data
  return (
    caution && (
      <Callout tone="waiting" icon={ArchiveRestore} title="This may repeat work">
        {caution}
      </Callout>
    )
  )
}
