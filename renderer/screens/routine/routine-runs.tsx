import { History } from 'lucide-react'
import type { ReactNode } from 'react'
import { gistOf } from '#renderer/features/history/found-run.tsx'
import { RunNotes } from '#renderer/features/run-status/run-notes.tsx'
import { STARTERS, statusOf } from '#renderer/features/run-status/statuses.ts'
import { Pager } from '#renderer/ui/controls/pager.tsx'
import { formatMoment } from '#renderer/ui/format.ts'
import { Item, ItemList, NoItems } from '#renderer/ui/layout/item-list.tsx'
import type { FoundRuns } from '#shared/model/history'
import { fragmentOf } from '#shared/model/route'

export function RoutineRuns({ found, turnTo }: { found: FoundRuns; turnTo: (from: number) => void }): ReactNode {
  if (found.total === 0)
    return (
      <NoItems icon={History} title="It has not run yet">
        Press Run to try it, or give it a schedule.
      </NoItems>
    )
  return (
    <>
      <ItemList label="Runs of this routine">
        {found.runs.map((run) => {
          const { id, values, createdAt, startedBy } = run
          const { icon, tone, label } = statusOf(run)
          return (
            <Item
              key={id}
              icon={icon}
              tone={tone}
              href={fragmentOf({ screen: 'run', runId: id })}
              name={formatMoment(Date.parse(createdAt))}
              tag={startedBy && STARTERS[startedBy].tag}
              detail={
                <>
                  {[label, values, gistOf(run)].filter(Boolean).join(' · ')}
                  <RunNotes run={run} />
                </>
              }
            />
          )
        })}
      </ItemList>
      <Pager from={found.from} total={found.total} turnTo={turnTo} />
    </>
  )
}
