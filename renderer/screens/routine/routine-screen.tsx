import { CircleAlert } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { create } from 'zustand'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import { BatchList } from '#renderer/features/batches/batch-list.tsx'
import { useEdits } from '#renderer/features/routines/drafts.ts'
import { ImportNotice } from '#renderer/features/routines/import.tsx'
import { Memory } from '#renderer/features/routines/memory.tsx'
import { outlineOf } from '#renderer/features/routines/outline.ts'
import { RoutineActions } from '#renderer/features/routines/routine-actions.tsx'
import { TourHint } from '#renderer/features/routines/tour-hint.tsx'
import { UnsavedBar } from '#renderer/features/routines/unsaved-bar.tsx'
import { Versions } from '#renderer/features/routines/versions.tsx'
import { ProcedureEditor } from '#renderer/features/steps/procedure-editor.tsx'
import { RoutineTriggers } from '#renderer/features/triggers/trigger-list.tsx'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { Page } from '#renderer/ui/layout/page.tsx'
import { queryTab, Tabs } from '#renderer/ui/layout/tabs.tsx'
import type { StandingApproval } from '#shared/model/approvals'
import { fragmentOf } from '#shared/model/route'
import type { Routine, RoutineSummary } from '#shared/model/routines'
import { RoutineRuns } from './routine-runs.tsx'

/** What the steps of this version that had no record have since been approved to write. */
function useLearnedChanges(id: string, version: number): StandingApproval[] {
  const approvals = useQuery('approvals.list', {}).data ?? []
  return approvals.filter(({ scope, routine }) => scope === 'step' && routine?.id === id && routine.version === version)
}

/** The open tab of each routine, so that a look at one of its runs leads back there. */
const useOpenTabs = create<Partial<Record<string, number>>>(() => ({}))

function RoutinePage({ summary, routine }: { summary: RoutineSummary; routine: Routine }): ReactNode {
  const [from, setFrom] = useState(0)
  const runs = useStream('history.search', { routineId: routine.id, from }).data
  const openTab = useOpenTabs((tabs) => tabs[routine.id])
  const triggers = useStream('triggers.watchList', { routine: routine.id })
  const batches = useStream('batches.watchList', { routine: routine.id })
  const edits = useEdits(routine)
  const learned = useLearnedChanges(routine.id, routine.version)
  const { procedure } = edits.draft ?? routine
  return (
    <Page title={routine.name} lead={outlineOf(summary)} actions={<RoutineActions routine={summary} />}>
      <ImportNotice routine={summary} />
      {runs?.total === 0 && <TourHint url={procedure.url} next="run" />}
      <Tabs
        label="Of this routine"
        open={openTab ?? 0}
        onOpen={(tab) => useOpenTabs.setState({ [routine.id]: tab })}
        tabs={[
          {
            title: 'Steps',
            panel: (
              <ProcedureEditor
                owner={{ routineId: routine.id }}
                procedure={procedure}
                learned={learned}
                onChange={edits.change}
              />
            ),
          },
          { title: 'Runs', count: runs?.total, panel: runs && <RoutineRuns found={runs} turnTo={setFrom} /> },
          queryTab('Triggers', { ...triggers, data: triggers.data?.triggers }, (all) => (
            <RoutineTriggers routine={summary} triggers={all} areRunning={triggers.data?.areRunning ?? true} />
          )),
          queryTab('Batches', batches, (all) => <BatchList routine={summary} batches={all} />),
          { title: 'Memory', panel: <Memory routineId={routine.id} /> },
          { title: 'Versions', count: routine.versions.length, panel: <Versions routine={routine} /> },
        ]}
      />
      <UnsavedBar edits={edits} routine={routine} />
    </Page>
  )
}

export function RoutineScreen({ routineId }: { routineId: string }): ReactNode {
  const list = useStream('routines.watchList', {})
  const summary = list.data?.find(({ id }) => id === routineId)
  const { data, error } = useQuery('routines.get', summary ? { routine: routineId, version: summary.version } : null)
  if (summary && data) return <RoutinePage summary={summary} routine={{ ...data, name: summary.name }} />

  const problem = list.data && !summary ? 'It has been deleted.' : (list.error ?? error)
  return (
    <main>
      {problem && (
        <Empty icon={<CircleAlert />} title="This routine cannot be opened">
          <p>
            <Explained>{problem}</Explained>
          </p>
          {error && summary && summary.version > 1 && (
            <Button
              onClick={() => attempt(call('routines.rollBack', { routine: routineId, version: summary.version - 1 }))}
            >
              {`Roll back to version ${summary.version - 1}`}
            </Button>
          )}
          <LinkButton href={fragmentOf({ screen: 'routines' })}>See all routines</LinkButton>
        </Empty>
      )}
    </main>
  )
}
