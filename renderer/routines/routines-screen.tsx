import type { ReactNode } from 'react'
import { useQuery } from '../engine/use-query.ts'
import { useStream } from '../engine/use-stream.ts'
import { Page } from '../ui/page.tsx'
import { queryTab, Tabs } from '../ui/tabs.tsx'
import { Environments } from './environments.tsx'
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
