import { Play, SearchX, Workflow } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useEngine } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import { RecordButton } from '#renderer/features/recording/record-button.tsx'
import { RecordingList } from '#renderer/features/recording/recording-list.tsx'
import { useDrafts } from '#renderer/features/routines/drafts.ts'
import { Environments } from '#renderer/features/routines/environments/environments.tsx'
import { ImportButton } from '#renderer/features/routines/import.tsx'
import { nextRunOf, outlineOf, searchRoutines, troubleOf } from '#renderer/features/routines/outline.ts'
import { RunDialog } from '#renderer/features/routines/run-dialog.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Pager, usePage } from '#renderer/ui/controls/pager.tsx'
import { SearchBox } from '#renderer/ui/controls/search-box.tsx'
import { Item, ItemList, NoItems } from '#renderer/ui/layout/item-list.tsx'
import { Page } from '#renderer/ui/layout/page.tsx'
import { queryTab, Tabs } from '#renderer/ui/layout/tabs.tsx'
import { Toolbar } from '#renderer/ui/layout/toolbar.tsx'
import { fragmentOf } from '#shared/model/route'
import type { RoutineSummary } from '#shared/model/routines'

function RoutineList({ routines }: { routines: RoutineSummary[] }): ReactNode {
  const [search, setSearch] = useState('')
  const [toRun, setToRun] = useState<RoutineSummary | null>(null)
  const drafts = useDrafts()
  const runs = useEngine((engine) => engine.runs) ?? []
  const triggers = useStream('triggers.watchList', {}).data?.triggers ?? []
  const found = searchRoutines(routines, search)
  const [shown, paging] = usePage(found, search)
  return (
    <>
      <Toolbar>
        <SearchBox label="Search routines" value={search} onChange={setSearch} />
        <ImportButton />
        <RecordButton />
      </Toolbar>
      {routines.length === 0 && (
        <NoItems icon={Workflow} title="No routines yet">
          When a run has finished, press “Save as routine”. Or press “Record a routine”, and do the chore once yourself.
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
            const trouble = troubleOf(routine, runs, triggers)
            return (
              <Item
                key={routine.id}
                icon={Workflow}
                href={fragmentOf({ screen: 'routine', routineId: routine.id })}
                name={routine.name}
                tone={trouble ? 'waiting' : 'plain'}
                tag={trouble ?? (drafts[routine.id] && 'Unsaved edits')}
                detail={[outlineOf(routine), nextRunOf(routine, triggers)].filter(Boolean).join(' · ')}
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

export function RoutinesScreen(): ReactNode {
  const routines = useStream('routines.watchList', {})
  const environments = useQuery('environments.list', {})
  return (
    <Page title="Routines" lead="A chore that was done once is replayed in seconds, with no model.">
      <Tabs
        label="Routines and environments"
        tabs={[
          queryTab('Routines', routines, (all) => <RoutineList routines={all} />),
          queryTab('Environments', environments, (all) => <Environments environments={all} />),
        ]}
      />
    </Page>
  )
}
