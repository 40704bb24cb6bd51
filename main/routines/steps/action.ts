import { z } from 'zod'
import type { ActionDefinition } from '#main/actions/definition'
import { definitionOf, parseAction } from '#main/actions/parse'
import { isIn, textFieldsOf, traitsOf } from '#main/actions/traits'
import { Words } from '#main/policy/words'
import { placeholdersIn } from '#main/secrets/placeholders'
import { messageOf } from '#shared/errors'
import type { Action } from '#shared/model/actions'
import type { ActionStep } from '#shared/model/steps/action'
import { actionLines } from '../export/playwright/actions.ts'
import { afterFindingRow } from '../interpreter/other-rows.ts'
import { mapStrings, namesIn } from '../templates.ts'
import { ActionTask } from './action/action-task.ts'
import { changed, type Rewriter, type StepDefinition, type Surroundings } from './definition.ts'
import { namesFile } from './files/last-download.ts'

const ANY_ELEMENT = { ref: 'e1' }

const isTemplate = (text: string): boolean => namesIn(text).length > 0

function rewriteAction(given: Action, rewriter: Rewriter): Action {
  return Object.entries(textFieldsOf(given)).reduce(
    (result, [field, sort]) => {
      const change = rewriter[sort === 'date' ? 'text' : sort]
      return changed(result, [field], change && ((content) => mapStrings(content, change)))
    },
    rewriter.action?.(given) ?? given,
  )
}

/** What a template comes to is known only in a run, and is checked then. */
function exceptTemplates(definition: ActionDefinition, given: Action): ActionDefinition {
  const templated = Object.keys(definition.fields.shape).filter((field) =>
    isTemplate(JSON.stringify(given[field]) ?? ''),
  )
  return {
    ...definition,
    fields: definition.fields.extend(Object.fromEntries(templated.map((field) => [field, z.unknown()]))),
  }
}

function problemsOf(step: ActionStep, { values, customActions }: Surroundings): string[] {
  const { action: given, target, to } = step
  const definition = definitionOf(given.type, customActions)
  if (definition?.isAgentOnly) return [`Only the agent can use ${given.type}. It cannot be a step.`]
  if (given.ref || given.coordinates) return ['A ref or coordinates do not outlast a page. Describe the target.']
  if (definition?.target === 'required' && !target && !given.selector)
    return [`The ${given.type} action has no target.`]
  try {
    const problem = definition?.stepProblem?.(step, isTemplate)
    if (problem) return [problem]
    parseAction(
      { ...given, ...(target && ANY_ELEMENT), ...(to && { to: ANY_ELEMENT }) },
      customActions.map((each) => exceptTemplates(each, given)),
    )
  } catch (error) {
    const remedy = definition ? '' : ' For one of your own, start the program that registers it.'
    return [messageOf(error) + remedy]
  }
  // Otherwise a routine from somebody else could name any file of this machine.
  return Object.entries(definition?.textFields ?? {})
    .flatMap(([field, sort]) => (sort === 'file' ? [given[field]].flat().map(String) : []))
    .filter((file) => !namesFile(file, values))
    .map((file) => `An upload takes only file inputs and kept downloads, and "${file}" is not one.`)
}

export const action: StepDefinition<ActionStep> = {
  rewrite: (step, rewriter) =>
    changed({ ...step, action: rewriteAction(step.action, rewriter) }, ['target', 'to'], rewriter.description),
  problems: problemsOf,
  task: (step, stage) => afterFindingRow(step, stage, new ActionTask(step, stage)),
  page({ action: given }) {
    if (!traitsOf(given).replay?.needsNoPage) return 'expected'
    return /^https?:/i.test(String(given.url)) ? 'replaced' : 'any'
  },
  target: ({ target, optional }) => (optional ? undefined : target),
  effect({ action: given, writes = [], expects, target }) {
    const { length } = writes.filter(({ optional }) => !optional)
    return {
      writes: length,
      savesDraft: length === 0 && isIn(given, 'typing'),
      leavesPage: expects.leaves === true,
      mayLeadToSignIn: new Words(target?.name ?? '').has('signsIn'),
    }
  },
  isTelling: ({ expects }) => Object.values({ ...expects, reformats: undefined }).some((each) => each !== undefined),
  maySignIn: (step) => placeholdersIn(String(step.action.text)).length > 0,
  playwright: (step, { write }) => actionLines(step, write),
}
