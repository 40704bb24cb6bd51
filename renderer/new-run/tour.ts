import { call } from '../engine/connection.ts'
import { showRun } from '../navigation.ts'

export async function startTour(): Promise<void> {
  showRun(await call('runs.startTour', {}))
}
