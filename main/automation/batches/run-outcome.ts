import type { AllRuns } from '#main/fleet/client/all-runs'
import { WheelhouseError } from '#shared/errors'
import type { Ending } from '#shared/model/runs'
import { downloadsOf, type RunEvent, stateOf } from '#shared/model/runs/events'
import { factsOf } from '#shared/model/runs/run-facts'
import { writesOfAllTries } from '#shared/model/runs/tries'
import type { Write } from '#shared/model/runs/writes'
import { valuesReadIn } from './rows/values-read.ts'

export interface RunOutcome extends Ending {
  downloads: string[]
  read: Record<string, string>
  writes: Write[]
  skips: number
}

/** How a run ended, once it has. */
export async function outcomeOf(runs: AllRuns, runId: string): Promise<RunOutcome> {
  let events: RunEvent[] = []
  for await (const more of runs.events(runId, new AbortController().signal))
    events = more[0]?.type === 'created' ? more : [...events, ...more]
  const state = stateOf(events)
  if (state.phase !== 'finished') throw new WheelhouseError('failed', `The ending of run ${runId} was not recorded.`)
  return {
    ...state,
    downloads: downloadsOf(events).map(({ path }) => path),
    read: valuesReadIn(events),
    writes: writesOfAllTries(events),
    skips: factsOf(events).skips ?? 0,
  }
}
