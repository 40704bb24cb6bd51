import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { isInFormat } from '#main/values/date-formats'
import { refuse } from '#shared/errors'
import { RowAnswer } from '#shared/model/drafts'
import { type Parameter, ParameterName } from '#shared/model/routines'
import { addParameter, templating } from '../../../inputs/parameters.ts'
import { rewrite } from '../../../rewrite.ts'
import { answerRow, recordedRowOf } from '../row-questions.ts'
import { defineEdit, type Edit, numberOf, quoted, StepId, stepOf, withSteps } from './edit.ts'

const MOST_QUESTIONS = 5
const line = (longest: number): z.ZodString => z.string().trim().min(1).max(longest)

/** The words of a date need not be the operator's own: whatever they are, they come to a day. */
export function defaultFrom(text: string, type: Parameter['type'] | undefined, sources: string[]): string {
  return type === 'date' ? text : quoted(text, sources)
}

const nameSteps = defineEdit({
  name: 'name_steps',
  description: 'Names the routine and its steps, each in a few plain words that say what it is for.',
  fields: z.object({
    routine: line(100).optional(),
    steps: z.array(z.object({ step: StepId, name: line(200) })).default([]),
  }),
  apply(draft, { routine, steps }) {
    const names = new Map(steps.map(({ step, name }) => [stepOf(draft, step).id, name]))
    const named = withSteps(draft, (step) => ({ ...step, name: names.get(step.id) ?? step.name }))
    const what = [routine && `the routine “${routine}”`, names.size > 0 && `${names.size} of the steps`]
    return { draft: { ...named, name: routine ?? draft.name }, note: `Named ${what.filter(Boolean).join(' and ')}.` }
  },
})

export const makeParameter = defineEdit({
  name: 'add_parameter',
  description: 'Makes a parameter of a value, wherever the steps use it.',
  fields: z.object({
    name: z.string().pipe(ParameterName),
    value: line(20_000).describe('Exactly as the steps have it now'),
    also: z.array(line(20_000)).max(20).default([]).describe('What other rounds of the same work had in its place'),
    type: z.enum(['text', 'number', 'date']).optional(),
    default: line(20_000)
      .optional()
      .describe('Leave it out to keep the value. For a date it may be words, such as "first day of last month"'),
    format: line(60).optional().describe('For a date: the Unicode pattern that the value is in, such as dd/MM/yyyy'),
  }),
  apply(draft, { default: wanted, also, ...wish }, said) {
    const { name, value, type, format } = wish
    if (format && !isInFormat(value, format)) refuse(`"${value}" is not in the format ${format}.`)
    const preset = wanted && defaultFrom(wanted, type, [said, value])
    const added = addParameter(draft.procedure, { ...wish, default: preset, meantRows: draft.meantRows })
    return {
      draft: { ...draft, procedure: also.reduce((result, other) => rewrite(result, templating(other, name)), added) },
      note: `Made “${value}” the input ${name}${preset && preset !== value ? `, by default “${preset}”` : ''}.`,
    }
  },
})

const ROWS_MEANT: Record<RowAnswer['rows'], string> = {
  that_row: 'that very row',
  parameter: 'a row that is named each time',
  first_row: 'the first row',
  every_row: 'every row',
}

const chooseRow = defineEdit({
  name: 'choose_row',
  description: 'Settles which row of a list a step means. Use it only where the operator has said so.',
  fields: z.object({
    step: StepId,
    rows: z.enum(['that_row', 'parameter', 'first_row', 'every_row']),
    parameter: z.string().default('item').describe('With parameter: its name'),
    last_step: z.string().optional().describe('With every_row: the id of the last step to repeat'),
  }),
  apply(draft, { step, rows, parameter, last_step: lastStepId = step }) {
    const row = recordedRowOf(stepOf(draft, step)) ?? refuse('That step does not act in a recorded row.')
    const { data: answer } = RowAnswer.safeParse({ rows, parameter, lastStepId })
    return {
      draft: answerRow(draft, row, answer ?? refuse(`"${parameter}" cannot be the name of an input.`)),
      note: `Took the row for ${row} in ${numberOf(draft, step)} to mean ${ROWS_MEANT[rows]}.`,
    }
  },
})

const ask = defineEdit({
  name: 'ask',
  description: 'Leaves the operator a question, where their intent is unclear and the answer would change the draft.',
  fields: z.object({ question: line(500), choices: z.array(line(200)).max(5).default([]) }),
  apply(draft, { question: text, choices }) {
    const { modelQuestions } = draft
    if (modelQuestions.some((open) => open.text === text)) refuse('You have asked that already.')
    if (modelQuestions.length >= MOST_QUESTIONS) refuse(`No more than ${MOST_QUESTIONS} questions may be open.`)
    const question = { id: randomUUID(), text, choices: [...new Set(choices)] }
    return { draft: { ...draft, modelQuestions: [...modelQuestions, question] }, note: 'Left you a question.' }
  },
})

/** Unasked, a model may not add, remove or reorder what the person did. */
export const COMPILE_EDITS: Edit[] = [nameSteps, makeParameter, chooseRow, ask]
