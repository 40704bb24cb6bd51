import { History } from 'lucide-react'
import type { ReactNode } from 'react'
import type { FoundRuns } from '#shared/model/history'
import { fragmentOf } from '#shared/model/route'
import { RunNotes } from '../sidebar/run-notes.tsx'
import { statusOf } from '../sidebar/statuses.ts'
import { formatMoment } from '../ui/format.ts'
import { Pager } from '../ui/pager.tsx'
import { Item, ItemList, NoItems } from '../vault/item-list.tsx'

const STARTERS = { schedule: 'Scheduled', batch: 'Batch' }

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
          const { id, reason, createdAt, startedBy } = run
          const { icon, tone, label } = statusOf(run)
          return (
            <Item
              key={id}
              icon={icon}
              tone={tone}
              href={fragmentOf({ screen: 'run', runId: id })}
              name={formatMoment(Date.parse(createdAt))}
              tag={startedBy && STARTERS[startedBy]}
              detail={
                <>
                  {reason ?? label}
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
