/** The routines that a routine runs. They are all found and checked before it is saved, and again before it starts. */

import { messageOf } from '#shared/errors'
import {
  type CalledRoutine,
  type LinkedProcedure,
  MAX_CALL_DEPTH,
  MAX_CALLED,
  type Parameter,
  type Procedure,
} from '#shared/model/routines'
import { allSteps, mapSteps, type Step, stepsOfKind } from '#shared/model/steps'
import type { CallStep } from '#shared/model/steps/call'
import { findNamed } from '#shared/text/names'
import { onlyNameIn, valueNamed } from './templates.ts'
import type { Problem } from './validate.ts'

export interface Calls<Callee> {
  /** Each one that the routine runs, directly or not. */
  called: Callee[]
  /** By the routine's own step that leads to them. */
  problems: Problem[]
}

export function proceduresOf(procedure: LinkedProcedure): Procedure[] {
  return [procedure, ...(procedure.called ?? []).map((each) => each.procedure)]
}

/** Every step that a run may come to. */
export const stepsOfRun = (procedure: LinkedProcedure): Step[] =>
  proceduresOf(procedure).flatMap(({ steps }) => allSteps(steps))

export function callsOf({ steps }: Procedure, name: string): CallStep[] {
  return stepsOfKind(steps, 'call').filter(({ routine }) => findNamed([{ name }], routine))
}

export function withCallsRenamed(procedure: Procedure, from: string, to: string): Procedure {
  const ids = callsOf(procedure, from).map(({ id }) => id)
  return {
    ...procedure,
    steps: mapSteps(procedure.steps, (step) =>
      step.kind === 'call' && ids.includes(step.id) ? { ...step, routine: to } : step,
    ),
  }
}

/** `own` are the caller's inputs. A secret or a file is passed on only as one of those, so that no step spells it out. */
export function problemsOfInputs({ routine, inputs }: CallStep, wanted: Parameter[], own: Parameter[]): string[] {
  const unknown = Object.keys(inputs).filter((name) => !findNamed(wanted, name))
  const unfit = wanted.flatMap(({ name, type, secret, default: preset }) => {
    const template = valueNamed(inputs, name)
    const source = findNamed(own, onlyNameIn(template ?? '') ?? '')
    const input = `The input "${name}" of "${routine}"`
    if (type === 'file') return source?.type === 'file' ? [] : `${input} must be given a file input of this routine.`
    if (template === undefined) return preset === null ? `${input} needs a value.` : []
    return secret && !source?.secret ? `${input} is a secret. Give it a secret input of this routine.` : []
  })
  return [...unknown.map((name) => `"${routine}" has no input "${name}".`), ...unfit]
}

/** `read` gives the routine of a name, and rejects if there is none. A routine that is not saved yet has no `name`. */
export async function findCalls<Callee extends CalledRoutine>(
  { name, procedure }: { name?: string; procedure: Procedure },
  read: (name: string) => Promise<Callee>,
): Promise<Calls<Callee>> {
  const called: Callee[] = []
  /** A routine that many steps lead to is looked through once for each depth. */
  const visited = new Set<string>()

  async function problemsOfCall(step: CallStep, caller: Procedure, chain: string[]): Promise<string[]> {
    if ([name, ...chain].some((each) => each && findNamed([{ name: each }], step.routine)))
      return [`"${step.routine}" would run itself${chain.length > 0 ? `, through "${chain.join('" and "')}"` : ''}.`]
    if (chain.length >= MAX_CALL_DEPTH) return [`Routines can run each other at most ${MAX_CALL_DEPTH} deep.`]
    let callee = findNamed(called, step.routine)
    if (!callee && called.length >= MAX_CALLED) return [`A routine can lead to at most ${MAX_CALLED} others.`]
    try {
      if (!callee) called.push((callee = await read(step.routine)))
    } catch (error) {
      return [messageOf(error)]
    }
    if (!findNamed([callee], step.routine)) return [`Give the name of the routine, which is "${callee.name}".`]
    const problems = problemsOfInputs(step, callee.procedure.parameters, caller.parameters)
    const visit = `${callee.id} ${chain.length}`
    if (visited.has(visit)) return problems
    visited.add(visit)
    for (const inner of stepsOfKind(callee.procedure.steps, 'call')) {
      const deeper = await problemsOfCall(inner, callee.procedure, [...chain, callee.name])
      problems.push(
        ...deeper.map((problem) => (problem.startsWith('In "') ? problem : `In "${callee.name}": ${problem}`)),
      )
    }
    return problems
  }

  const problems: Problem[] = []
  for (const step of stepsOfKind(procedure.steps, 'call'))
    problems.push(...(await problemsOfCall(step, procedure, [])).map((problem) => ({ stepId: step.id, problem })))
  return { called, problems }
}
