/** Only the operator teaches. A step's record of its writes lets them go ahead, so it never comes from anybody else. */

import { isDeepStrictEqual } from 'node:util'
import type { LinkedProcedure, Procedure } from '#shared/model/routines'
import { allSteps, branchesOf, pathTo, Step, stepsOfKind } from '#shared/model/steps'
import { originOf } from '#shared/text/address'
import { hasPlaceholder } from '#shared/text/templates'
import { stepsOfRun } from './calls.ts'

export function withoutTaughtWrites(steps: Step[]): Step[] {
  const copy = structuredClone(steps)
  for (const step of stepsOfKind(copy, 'action')) delete step.writes
  return copy
}

export function taughtToWrite(procedure: LinkedProcedure): boolean {
  return stepsOfRun(procedure).some((step) => step.kind === 'action' && Boolean(step.writes?.length))
}

/** Where the steps that the operator taught lead. An address that comes from a value names no site. */
export function taughtOriginsOf(procedure: LinkedProcedure): string[] {
  return stepsOfRun(procedure)
    .flatMap((step) => (step.kind === 'action' && step.writes ? [step.action.url, step.target?.href] : []))
    .flatMap((address) => (typeof address === 'string' ? originOf(address) : []))
    .filter((origin) => origin !== 'null' && !hasPlaceholder(origin))
}

/** What a step does, whatever its id and its record. The steps that it holds are compared on their own. */
function gistOf(step: Step): unknown {
  const sizes = Object.fromEntries(branchesOf(step).map(({ field, steps }) => [field, steps.length]))
  return JSON.parse(JSON.stringify({ ...Step.parse(step), id: undefined, writes: undefined, ...sizes }))
}

/**
 * An edit that came from outside, with the records of `earlier` up to the first difference and no others. What a step
 * sends depends on the start page, the inputs and every step before it, which in a for each is all of its steps.
 */
export function withTaughtWritesOf(earlier: Procedure, edited: Procedure): Procedure {
  const steps = withoutTaughtWrites(edited.steps)
  const startsAlike = earlier.url === edited.url && isDeepStrictEqual(earlier.parameters, edited.parameters)
  const taught = startsAlike ? allSteps(earlier.steps) : []
  const all = allSteps(steps)
  const first = all.find((step, index) => !taught[index] || !isDeepStrictEqual(gistOf(taught[index]), gistOf(step)))
  const loop = first && pathTo(steps, first.id).find(({ kind }) => kind === 'for_each')
  for (const [index, step] of all.entries()) {
    if (step === (loop ?? first)) break
    const old = taught[index]
    if (step.kind === 'action' && old?.kind === 'action' && old.writes) step.writes = old.writes
  }
  return { ...edited, steps }
}
