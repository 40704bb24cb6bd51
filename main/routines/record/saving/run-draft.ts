/** From a run's journal to the routine that it would be saved as. */

import type { Accounts } from '#main/accounts/accounts'
import { refuse } from '#shared/errors'
import type { Procedure } from '#shared/model/routines'
import { type RunEvent, stateOf } from '#shared/model/runs/events'
import { type Caveat, unwrittenLists } from '#shared/model/saving'
import { allSteps, kindOfStep, type Step, valuesGivenBy } from '#shared/model/steps'
import { WriteStep } from '#shared/model/steps/write'
import { findNamed } from '#shared/text/names'
import { addParameters, type NewParameter } from '../../inputs/parameters.ts'
import { withSecretInputs } from '../../inputs/secret-inputs.ts'
import { isHiddenText } from '../../interpreter/scope.ts'
import { newStepId } from '../distil.ts'
import { choreOfRun } from '../from-run.ts'
import { Evidence } from '../meaning/evidence.ts'
import { withCellLinks, withTextLinks } from '../meaning/links.ts'
import { withLoops } from '../meaning/loops.ts'
import { stepWithPlainBraces, withPlainBraces } from '../plain-braces.ts'
import { caveatsOf } from './caveats.ts'
import { withCopiedInputs } from './copied-texts.ts'
import type { Shortfall } from './reported-rows.ts'
import { signInCaveats } from './sign-in-caveats.ts'

/** A run's steps with their links and loops, and what else is known of it. A model may add to it. */
export interface RunDraft {
  procedure: Procedure
  evidence: Evidence
  /** What the run did that no step does. */
  shortfalls: Shortfall[]
  /** The texts that the agent typed after it had seen them on a page. */
  copied: string[]
  /** An agent chose its steps and its words. */
  isAgents: boolean
  hasSucceeded: boolean
  hasAnswer: boolean
}

export interface SavingChoices {
  parameters?: NewParameter[]
  keepsPage?: boolean
  writesLists?: boolean
  /** The operator has seen its shortfalls, and wants it to end Done all the same. */
  acceptsShortfalls?: boolean
}

export function draftOfRun(events: RunEvent[]): RunDraft {
  const state = stateOf(events)
  if (state.phase !== 'finished' && state.phase !== 'resting')
    refuse('This run has not ended. Wait for it, or stop it, and then save it.')
  const { procedure, moves, shortfalls } = choreOfRun(events)
  const isAgents = events.some((event) => event.type === 'created' && event.spec.kind === 'goal')
  const later = events.flatMap((event) =>
    event.type === 'follow_up' ? event.goal : event.type === 'message' ? event.text : [],
  )
  const said = isAgents ? [procedure.intent, ...later].join('\n') : ''
  const evidence = new Evidence(moves, said, new Date(events[0]?.at ?? 0))
  return {
    procedure: withLoops(withTextLinks(withPlainBraces(procedure), evidence), evidence),
    evidence,
    shortfalls,
    copied: events
      .flatMap((event) => (event.type === 'sighted' && event.copied) || [])
      .filter((text) => !isHiddenText(text)),
    isAgents,
    hasSucceeded: state.status === 'succeeded',
    hasAnswer: Boolean(state.result),
  }
}

/** The names that its steps give, which no input can have. */
export const valuesOf = ({ steps }: Procedure): { name: string }[] =>
  allSteps(steps).flatMap((step) => [
    ...valuesGivenBy(step),
    ...(step.kind === 'sign_in' ? [] : (kindOfStep(step).givesInside?.(step) ?? [])),
  ])

/** So that a run of it never passes for having done the whole chore. */
function admitting(shortfalls: Caveat[]): Step {
  const message = ['This routine does only a part of its goal.', ...shortfalls.map(({ text }) => text)].join(' ')
  return stepWithPlainBraces({
    kind: 'stop',
    id: newStepId(),
    outcome: 'unconfirmed',
    message: message.slice(0, 10_000),
  })
}

const writing = (list: string): Step =>
  WriteStep.parse({
    kind: 'write',
    id: newStepId(),
    rows: `{{${list}}}`,
    file: `${list} {{today}}.xlsx`,
    mode: 'replace',
  })

export function routineOfDraft(
  draft: RunDraft,
  { parameters = [], keepsPage, writesLists, acceptsShortfalls }: SavingChoices,
  accounts: Accounts,
): { procedure: Procedure; caveats: Caveat[] } {
  const linked = withSecretInputs(withCellLinks(draft.procedure, draft.evidence))
  const namesake = parameters.find(({ name }) => findNamed(valuesOf(linked), name))
  if (namesake) refuse(`"${namesake.name}" is a value that the routine reads. Give the input another name.`)
  const taken = valuesOf(linked).map(({ name }) => name)
  const { procedure: whole, inputs } = withCopiedInputs(addParameters(linked, parameters), draft.copied, taken)
  const { steps, ...rest } = whole
  // The agent's answer was in its own words. The nearest that a replay has is the page on which it was found.
  const page: Step[] = keepsPage ? [{ kind: 'extract', id: newStepId(), as: 'page', format: 'text' }] : []
  const writes = writesLists ? unwrittenLists(steps).map(writing) : []
  const procedure = { ...rest, steps: [...steps, ...page, ...writes] }

  const caveats = [...caveatsOf({ ...draft, procedure }, inputs), ...signInCaveats(procedure, draft.evidence, accounts)]
  const shortfalls = acceptsShortfalls ? [] : caveats.filter(({ isShortfall }) => isShortfall)
  const ending = shortfalls.length > 0 ? [admitting(shortfalls)] : []
  return { procedure: { ...procedure, steps: [...procedure.steps, ...ending] }, caveats }
}
