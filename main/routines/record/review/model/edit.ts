import { z } from 'zod'
import type { Tool } from '#main/models/tool-call'
import { explainIssues, refuse } from '#shared/errors'
import type { Draft } from '#shared/model/drafts'
import { allSteps, mapSteps, numberOfStep, type Step } from '#shared/model/steps'
import { piecesOf } from '#shared/text/templates'

export interface Edited {
  draft: Draft
  /** What was done, in a sentence for the operator. */
  note: string
}

/** One of the few things that a model may do to a draft. None takes a target or an address. */
export interface Edit extends Tool {
  /** `said` is all that the operator wrote. Throws an error whose message tells the model what was wrong. */
  apply(draft: Draft, input: unknown, said: string): Edited
}

/** Many models write null for a field that they mean to leave out. */
const withoutNulls = (input: unknown): unknown =>
  JSON.parse(JSON.stringify(input ?? {}, (_, value: unknown) => value ?? undefined))

export function toolOf(name: string, description: string, fields: z.ZodObject): Tool {
  const { properties, required } = z.toJSONSchema(fields, { io: 'input' })
  return { name, description, schema: { type: 'object', properties, required } }
}

export function defineEdit<Fields extends z.ZodObject>(edit: {
  name: string
  description: string
  fields: Fields
  apply(draft: Draft, input: z.output<Fields>, said: string): Edited
}): Edit {
  return {
    ...toolOf(edit.name, edit.description, edit.fields),
    apply(draft, input, said) {
      const { data, error } = edit.fields.safeParse(withoutNulls(input))
      return error ? refuse(explainIssues(error)) : edit.apply(draft, data, said)
    },
  }
}

export const StepId = z.string().describe('The id of a step, not its number')

export function stepOf({ procedure }: Draft, id: string): Step {
  return allSteps(procedure.steps).find((step) => step.id === id) ?? refuse(`No step has the id "${id}".`)
}

export const numberOf = ({ procedure }: Draft, id: string): string => `step ${numberOfStep(procedure.steps, id)}`

/** Replaces each step, at any depth, by any number of steps. */
export function withSteps(draft: Draft, replace: (step: Step) => Step | Step[]): Draft {
  return { ...draft, procedure: { ...draft.procedure, steps: mapSteps(draft.procedure.steps, replace) } }
}

export function withStepAfter(draft: Draft, added: Step, after: string | undefined): Draft {
  const { procedure } = draft
  if (after === undefined) return { ...draft, procedure: { ...procedure, steps: [added, ...procedure.steps] } }
  const { id } = stepOf(draft, after)
  return withSteps(draft, (step) => (step.id === id ? [step, added] : step))
}

/** What a routine will type or pursue comes from the operator, so that a page cannot dictate it through the model. */
export function quoted(text: string, sources: string[]): string {
  const plain = (each: string): string => each.replace(/\s+/g, ' ').trim().toLowerCase()
  const foreign = piecesOf(text)
    .filter((piece) => typeof piece === 'string')
    .find((piece) => !sources.some((source) => plain(source).includes(plain(piece))))
  return foreign === undefined ? text : refuse(`The operator never wrote "${foreign}". Quote them exactly, or ask.`)
}
