import type { ReactNode } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import { Environments } from '#renderer/features/routines/environments/environments.tsx'
import { Page } from '#renderer/ui/layout/page.tsx'
import { queryTab, Tabs } from '#renderer/ui/layout/tabs.tsx'
import { RoutineList } from './routine-list.tsx'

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
