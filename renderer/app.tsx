import type { ReactNode } from 'react'
import type { Route } from '#shared/model/route'
import styles from './app.module.css'
import { BatchScreen } from './batch/batch-screen.tsx'
import { useEngine } from './engine/connection.ts'
import { HistoryScreen } from './history/history-screen.tsx'
import { useRoute } from './navigation.ts'
import { NewRunScreen } from './new-run/new-run-screen.tsx'
import { ReviewScreen } from './recording/review-screen.tsx'
import { RoutineScreen } from './routines/routine-screen.tsx'
import { RoutinesScreen } from './routines/routines-screen.tsx'
import { RunScreen } from './run/run-screen.tsx'
import { SettingsScreen } from './settings/settings-screen.tsx'
import { Sidebar } from './sidebar/sidebar.tsx'
import { ConnectionToast, ErrorToast } from './ui/toasts.tsx'
import { UnlockDialog } from './vault/unlock-dialog.tsx'
import { VaultScreen } from './vault/vault-screen.tsx'

function Screen({ route }: { route: Route }): ReactNode {
  switch (route.screen) {
    case 'new-run':
      return <NewRunScreen />
    case 'history':
      return <HistoryScreen />
    case 'routines':
      return <RoutinesScreen />
    case 'routine':
      return <RoutineScreen key={route.routineId} routineId={route.routineId} />
    case 'batch':
      return <BatchScreen key={route.batchId} batchId={route.batchId} />
    case 'recording':
      return <ReviewScreen key={route.recordingId} recordingId={route.recordingId} />
    case 'vault':
      return <VaultScreen />
    case 'settings':
      return <SettingsScreen />
    case 'run':
      return <RunScreen key={route.runId} runId={route.runId} />
  }
}

export function App(): ReactNode {
  const info = useEngine((engine) => engine.info)
  const route = useRoute()
  return (
    <div className={styles.app}>
      {info?.onlyRunId && <RunScreen runId={info.onlyRunId} alone />}
      {info?.onlyRunId === null && (
        <>
          <Sidebar route={route} />
          <Screen route={route} />
          <UnlockDialog />
        </>
      )}
      {!info?.onlyRunId && <ConnectionToast />}
      <ErrorToast />
    </div>
  )
}
