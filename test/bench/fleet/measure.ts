import type { Compare } from '../targets.ts'
import { measureChaos } from './chaos.ts'
import { measureClaimRate, measureClaimTime } from './claims.ts'
import { measureThroughput, measureWorkerMemory } from './one-worker.ts'
import { type Fleet, openFleet } from './processes.ts'

export const FLEET_PARTS: Record<string, (fleet: Fleet, compare: Compare) => Promise<void>> = {
  chaos: measureChaos,
  async throughput(fleet, compare) {
    const { ours, bare } = await measureThroughput(fleet)
    compare('Jobs on one worker, against a bare Playwright loop', ours, bare, 0.7, { unit: 'a minute', atLeast: true })
  },
  async 'claim-rate'(fleet, compare) {
    const { ours, boss } = await measureClaimRate(fleet)
    compare('Claims by 200 workers, against pg-boss alone', ours, boss, 0.5, { unit: 'a second', atLeast: true })
  },
  async 'claim-time'(fleet, compare) {
    const { many, few } = await measureClaimTime(fleet, 1000, 100_000)
    compare('A claim with 100,000 jobs queued, against 1,000', many * 1000, few * 1000, 2, { unit: 'µs' })
  },
  async 'worker-memory'(fleet, compare) {
    const { late, early } = await measureWorkerMemory(fleet, 50, 500)
    compare("A worker's memory after 500 jobs, against after 50", late, early, 1.2, { unit: 'MB' })
  },
}

export async function measureFleet(parts: string[], compare: Compare) {
  for (const part of parts) {
    const fleet = await openFleet()
    await FLEET_PARTS[part]!(fleet, compare).finally(fleet.close)
  }
}
