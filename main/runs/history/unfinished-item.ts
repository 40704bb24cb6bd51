/** A routine that takes only new items comes back to the one at which its last run broke off, and so is another try at that. */

import { stepsOfRun } from '#main/routines/calls'
import type { Place } from '#shared/model/places'
import { routineOf } from '#shared/model/runs'
import { changesOf, type RunEvent, writesOf } from '#shared/model/runs/events'
import { mergedTries } from '#shared/model/runs/tries'
import type { Write } from '#shared/model/runs/writes'
import type { ResolvedRequest } from '../kinds/request.ts'
import type { RunHistory } from './run-history.ts'

function itemAt(place: Place | undefined): string | undefined {
  const holder = place?.within?.find(({ item }) => item !== undefined)
  return holder && `${holder.stepId} ${holder.item}`
}

function changesOfLastItem(events: RunEvent[]): Write[] {
  const writes = writesOf(events)
  const last = itemAt(writes.at(-1)?.place)
  const ids = new Set(writes.flatMap(({ id, place }) => (last && itemAt(place) === last ? id : [])))
  return changesOf(events).filter(({ id }) => ids.has(id))
}

/** Adds what that item has sent to the changes that are not repeated unasked. */
export async function withUnfinishedItem(request: ResolvedRequest, history: RunHistory): Promise<ResolvedRequest> {
  const routine = routineOf(request)
  const steps = request.procedure ? stepsOfRun(request.procedure) : []
  if (!routine || !steps.some((step) => step.kind === 'for_each' && step.onlyNew)) return request
  const [last] = history
    .list()
    .filter(({ routineId, isRehearsal, isRemote }) => routineId === routine.id && !isRehearsal && !isRemote)
    .toSorted((one, other) => other.createdAt.localeCompare(one.createdAt))
  if (!last || last.status === 'succeeded') return request
  // A journal that is lost must not keep the routine from ever running again.
  const events = await history.eventsSoFar(last.id).catch((): RunEvent[] => [])
  const inherited = events[0]?.type === 'created' ? events[0].spec.earlierWrites : undefined
  const lists = [request.earlierWrites ?? [], inherited ?? [], changesOfLastItem(events)]
  return { ...request, earlierWrites: mergedTries(lists) }
}
