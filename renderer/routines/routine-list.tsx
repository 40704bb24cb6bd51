import { Play, SearchX, Workflow } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { fragmentOf } from '#shared/model/route'
import type { RoutineSummary } from '#shared/model/routines'
import { useEngine } from '../engine/connection.ts'
import { useStream } from '../engine/use-stream.ts'
import { RecordButton } from '../recording/record-button.tsx'
import { RecordingList } from '../recording/recording-list.tsx'
import { Button } from '../ui/button.tsx'
import { Pager, usePage } from '../ui/pager.tsx'
import { SearchBox } from '../ui/search-box.tsx'
import { Item, ItemList, NoItems } from '../vault/item-list.tsx'
import { useDrafts } from './drafts.ts'
import { ImportButton } from './import-button.tsx'
import { nextRunOf, outlineOf, searchRoutines, troubleOf } from './outline.ts'
import styles from './routines.module.css'
import { RunDialog } from './run-dialog.tsx'

export function RoutineList({ routines }: { routines: RoutineSummary[] }): ReactNode {
  const [search, setSearch] = useState('')
  const [toRun, setToRun] = useState<RoutineSummary | null>(null)
  const drafts = useDrafts()
  const runs = useEngine((engine) => engine.runs) ?? []
  const schedules = useStream('schedules.watchList', {}).data?.schedules ?? []
  const found = searchRoutines(routines, search)
  const [shown, paging] = usePage(found, search)
  return (
    <>
      <div className={styles.tools}>
        <SearchBox label="Search routines" value={search} onChange={setSearch} />
        <ImportButton />
        <RecordButton />
      </div>
      {routines.length === 0 && (
        <NoItems icon={Workflow} title="No routines yet">
          When a run has finished, press “Save as routine”. Or press Record, and do the chore once yourself.
        </NoItems>
      )}
      {routines.length > 0 && found.length === 0 && (
        <NoItems icon={SearchX} title="Nothing matches">
          Try a part of the name, of the site’s address, or of what it is for.
        </NoItems>
      )}
      {found.length > 0 && (
        <ItemList label="Routines">
          {shown.map((routine) => {
            const trouble = troubleOf(routine, runs, schedules)
            return (
              <Item
                key={routine.id}
                icon={Workflow}
                href={fragmentOf({ screen: 'routine', routineId: routine.id })}
                name={routine.name}
                tone={trouble ? 'waiting' : 'plain'}
                tag={trouble ?? (drafts[routine.id] && 'Unsaved edits')}
                detail={[outlineOf(routine), nextRunOf(routine, schedules)].filter(Boolean).join(' · ')}
                at={routine.updatedAt}
                event="Saved"
              >
                <Button icon={Play} aria-label={`Run ${routine.name}`} onClick={() => setToRun(routine)}>
                  Run…
                </Button>
              </Item>
            )
          })}
        </ItemList>
      )}
      <Pager {...paging} />
      <RecordingList />
      {toRun && <RunDialog routine={toRun} onClose={() => setToRun(null)} />}
    </>
  )
}
