import type { ReactNode } from 'react'
import type { Route } from '#shared/model/route'
import styles from './app.module.css'
import { useEngine } from './engine/connection.ts'
import { UnlockDialog } from './features/accounts/vault/unlock-dialog.tsx'
import { AccountsScreen } from './screens/accounts/accounts-screen.tsx'
import { BatchScreen } from './screens/batch/batch-screen.tsx'
import { ScreenGuard } from './screens/frame/screen-guard.tsx'
import { Sidebar } from './screens/frame/sidebar.tsx'
import { HistoryScreen } from './screens/history/history-screen.tsx'
import { NewRunScreen } from './screens/new-run/new-run-screen.tsx'
import { ReviewScreen } from './screens/review/review-screen.tsx'
import { RoutineScreen } from './screens/routine/routine-screen.tsx'
import { RoutinesScreen } from './screens/routines/routines-screen.tsx'
import { RunScreen } from './screens/run/run-screen.tsx'
import { SettingsScreen } from './screens/settings/settings-screen.tsx'
import { UnattendedScreen } from './screens/unattended/unattended-screen.tsx'
import { ConnectionToast, ErrorToast } from './ui/feedback/toasts.tsx'
import { useRoute } from './ui/navigation.ts'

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
    case 'unattended':
      return <UnattendedScreen />
    case 'batch':
      return <BatchScreen key={route.batchId} batchId={route.batchId} />
    case 'recording':
      return <ReviewScreen key={route.recordingId} recordingId={route.recordingId} />
    case 'vault':
      return <AccountsScreen />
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
          <ScreenGuard key={JSON.stringify(route)}>
            <Screen route={route} />
          </ScreenGuard>
          <UnlockDialog />
        </>
      )}
      {!info?.onlyRunId && <ConnectionToast />}
      <ErrorToast />
    </div>
  )
}
