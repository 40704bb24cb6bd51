import { isDeepStrictEqual } from 'node:util'
import { groupBy } from '#main/base/group-by'
import { refuse } from '#shared/errors'
import { guardedByRow } from '#shared/model/missing-rows'
import { type Fix, gistOfStep, Procedure, type Routine } from '#shared/model/routines'
import { routineOf } from '#shared/model/runs'
import type { RunEvent } from '#shared/model/runs/events'
import { allSteps, mapSteps, numberOfStep, type Step } from '#shared/model/steps'
import type { Library } from './library.ts'
import { newStepId, withFileParameters } from './record/distil.ts'

const stepWithId = ({ steps }: Procedure, id: string): Step | undefined =>
  allSteps(steps).find((step) => step.id === id)

function healedStep(step: Step, { before, after }: Extract<Fix, { kind: 'heal' }>): Step {
  if (step.kind !== 'action') refuse('That fix is for a step that has no target.')
  return isDeepStrictEqual(step.to, before) ? { ...step, to: after } : { ...step, target: after }
}

function checkUnchanged(id: string, ran: Routine, latest: Routine): void {
  const [then, now] = [ran, latest].map(({ procedure }) => gistOfStep(procedure.steps, id))
  if (now && now === then) return
  const step = `Step ${numberOfStep(ran.procedure.steps, id)} of version ${ran.version}`
  refuse(
    `${step} has been ${now ? 'changed' : 'removed'} since this run, perhaps by this very fix. Run "${latest.name}" again.`,
  )
}

/** Showing how to sign in does not change whom the routine acts as. */
function taughtSteps(replaced: Step, lesson: Step[]): Step[] {
  if (replaced.kind !== 'sign_in' || !(replaced.credential ?? replaced.user)) return lesson
  const { credential, user } = replaced
  return lesson.map((step) => (step.kind === 'sign_in' ? { ...step, credential, user } : step))
}

function fixedSteps(procedure: Procedure, fix: Fix & { stepId: string }): Step[] {
  const first = stepWithId(procedure, fix.stepId)
  if (first && fix.kind === 'lesson' && fix.lastToNeedRow)
    return guardedByRow(procedure.steps, { id: newStepId(), first, lastId: fix.lastToNeedRow, otherwise: fix.steps })
  return mapSteps(procedure.steps, (step) => {
    if (step.id !== fix.stepId) return step
    return fix.kind === 'heal' ? healedStep(step, fix) : taughtSteps(step, fix.steps)
  })
}

function apply(procedure: Procedure, fix: Fix & { stepId: string }): Procedure {
  return (
    Procedure.safeParse({ ...procedure, steps: fixedSteps(procedure, fix) }).data ??
    refuse('What was shown does not fit in the place of that step.')
  )
}

/** In a for each, the operator may have been asked about the same step for several items. The first answer is kept. */
function withoutRepeats(fixes: Fix[]): Fix[] {
  const lessons = fixes.filter(({ kind }) => kind === 'lesson')
  return fixes.filter((fix) => fix.kind !== 'lesson' || fix === lessons.find(({ stepId }) => stepId === fix.stepId))
}

function chosenFixes(events: RunEvent[], places: number[] | undefined): (Fix & { stepId: string })[] {
  const all = events.flatMap((event) => (event.type === 'fix' ? event.fix : []))
  const chosen = places?.toSorted((a, b) => a - b).map((place) => all[place] ?? refuse(`This run has no fix ${place}.`))
  const fixes = withoutRepeats(chosen ?? all).filter((fix): fix is Fix & { stepId: string } => fix.stepId !== null)
  return fixes.length > 0 ? fixes : refuse('This run found no fix for any step of its routine.')
}

/**
 * Adds a version to each routine that these fixes of a run are for, which may be one that the run called. They are given
 * by their places among its `fix` events, and the default is all.
 */
export async function acceptFixes(library: Library, events: RunEvent[], places?: number[]): Promise<Routine> {
  const [first] = events
  const replayed = (first?.type === 'created' && routineOf(first.spec)) || refuse('This is not the run of a routine.')
  const revised: Routine[] = []
  for (const [id, fixes] of groupBy(chosenFixes(events, places), ({ routine = replayed }) => routine.id)) {
    const ran = await library.get(id, (fixes[0]?.routine ?? replayed).version)
    const note = fixes.every(({ kind }) => kind === 'heal') ? 'Healed' : 'Fixed in a takeover'
    revised.push(
      await library.revise(id, note, (latest) => {
        for (const { stepId } of fixes) checkUnchanged(stepId, ran, latest)
        return withFileParameters(fixes.reduce(apply, latest.procedure))
      }),
    )
  }
  return revised.find(({ id }) => id === replayed.id) ?? revised[0] ?? library.get(replayed.id)
}
