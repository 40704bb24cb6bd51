import { explainIssues, WheelhouseError } from '#shared/errors'
import { type Action, Target } from '#shared/model/actions'
import type { Reformat } from '#shared/text/alterations'
import type { ActionDefinition } from './definition.ts'
import { actions } from './registry.ts'

export interface ParsedAction {
  definition: ActionDefinition
  /** With its own fields only, under its own type rather than an alias. */
  action: Action
  target: Target
  /** It came with `consequential: true`. */
  isFlagged: boolean
  /** In a replay, what its field did to the text when the step was taught. */
  taughtReformats?: Reformat[]
}

/** Among the built-in actions and `custom`. */
export function definitionOf(type: string, custom: readonly ActionDefinition[] = []): ActionDefinition | undefined {
  return [...actions, ...custom].find((each) => each.type === type || each.aliases?.includes(type))
}

/** Throws an error of kind `usage` that says what is wrong with it. */
export function parseAction({ type, ...given }: Action, custom: readonly ActionDefinition[] = []): ParsedAction {
  const definition = definitionOf(type, custom)
  if (!definition) {
    throw new WheelhouseError(
      'usage',
      `There is no action ${JSON.stringify(type)}. Use one of ${[...actions, ...custom].map((each) => each.type).join(', ')}.`,
    )
  }
  // Models and typed languages write the fields that they do not use as null, and an unused target as "".
  const used = Object.entries(given).filter(
    ([field, value]) => value !== null && !(value === '' && field in Target.shape),
  )
  const { data: fields, error } = definition.fields.safeParse(Object.fromEntries(used))
  if (error) throw new WheelhouseError('usage', `The ${type} action is not valid. ${explainIssues(error)}`)

  const target = Target.parse(fields)
  if (definition.target === 'required' && Object.keys(target).length === 0) {
    throw new WheelhouseError('usage', `The ${type} action needs a target: a ref, a selector or coordinates.`)
  }
  return { definition, action: { type: definition.type, ...fields }, target, isFlagged: given.consequential === true }
}
