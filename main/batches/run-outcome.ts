import type { Runs } from '#main/runs/runs'
import { WheelhouseError } from '#shared/errors'
import type { RunEvent } from '#shared/events'
import type { Ending } from '#shared/runs'

/** How a run ended, once it has. */
export async function outcomeOf(runs: Runs, runId: string): Promise<Ending & { downloads: string[] }> {
  const events: RunEvent[] = []
  for await (const more of runs.events(runId, new AbortController().signal)) events.push(...more)
  const state = events.findLast((event) => event.type === 'state')?.state
  if (state?.phase !== 'finished') throw new WheelhouseError('failed', `The ending of run ${runId} was not recorded.`)
  return { ...state, downloads: events.flatMap((event) => (event.type === 'download' ? [event.download.path] : [])) }
}
