/** To add steps by showing them, the routine is first played as far as the place where they go. */

import { randomUUID } from 'node:crypto'
import { withoutChosenFolders } from '#main/routines/chosen-folders'
import { withoutTaughtWrites } from '#main/routines/taught-writes'
import type { InsertionRequest } from '#shared/commands/recordings'
import type { Procedure } from '#shared/model/routines'
import { ReplayRequest } from '#shared/model/runs'
import { added, type Slot } from '#shared/model/slots'
import { mapSteps, pathTo, type Step, withBranches } from '#shared/model/steps'
import type { ResolvedRequest, Sources } from '../request.ts'
import { resolveReplayOf } from '../routine/request.ts'

/** It stands in the slot. When the run comes to it, the recording begins. */
export const ARRIVAL: Step = { kind: 'person', id: 'arrival', reason: 'Show the steps that go here.' }

/** Only what can come before that step. A for each is left with the start of its steps, and an if with one branch. */
function upTo(steps: Step[], path: Step[]): Step[] {
  const index = steps.findIndex(({ id }) => id === path[0]?.id)
  const own = steps[index]
  return own ? [...steps.slice(0, index), withBranches(own, (inner) => upTo(inner, path.slice(1)))] : []
}

/** Each change to a site then asks first, and no file is written and no message sent. */
function harmless<Own extends Procedure>(procedure: Own): Own {
  const steps = mapSteps(procedure.steps, (step) => (step.kind === 'write' || step.kind === 'tell' ? [] : step))
  return { ...procedure, ...withoutChosenFolders({ ...procedure, steps: withoutTaughtWrites(steps) }) }
}

function leadUpTo(procedure: Procedure, slot: Slot): Procedure {
  const steps = added(procedure.steps, ARRIVAL, slot)
  return { ...procedure, steps: upTo(steps, pathTo(steps, ARRIVAL.id)) }
}

export async function resolveLeadUp(request: InsertionRequest, sources: Sources): Promise<ResolvedRequest> {
  const { procedure, insertion, ...options } = request
  const name = `Showing steps at ${URL.canParse(procedure.url) ? new URL(procedure.url).host : procedure.url}`
  const root = { id: randomUUID(), name, version: 1, versions: [], procedure: leadUpTo(procedure, insertion.slot) }
  const replay = ReplayRequest.parse({ ...options, routine: root.id, atLimit: 'ask', asksBeforeLeaving: true })
  const { routine, procedure: linked, ...resolved } = await resolveReplayOf(root, replay, sources)
  const called = linked.called?.map((each) => ({ ...each, procedure: harmless(each.procedure) }))
  return {
    ...resolved,
    kind: 'recording',
    isDemonstration: true,
    leadUp: { values: routine.values },
    procedure: { ...harmless(linked), called },
  }
}
