import { call } from '#renderer/engine/connection.ts'
import { showRun } from '#renderer/ui/navigation.ts'

export async function startTour(): Promise<void> {
  showRun(await call('runs.startTour', {}))
}
