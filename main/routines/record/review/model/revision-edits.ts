import { z } from 'zod'
import { refuse } from '#shared/errors'
import type { Draft } from '#shared/model/drafts'
import { sentenceOf, type Step } from '#shared/model/steps'
import { findNamed } from '#shared/text/names'
import { newStepId } from '../../distil.ts'
import { COMPILE_EDITS, defaultFrom } from './compile-edits.ts'
import { defineEdit, type Edit, numberOf, quoted, StepId, stepOf, withStepAfter, withSteps } from './edit.ts'

const After = z.string().optional().describe('The id of the step that it follows. Leave it out for the very start')

function without(draft: Draft, gone: Step[]): Draft {
  return withSteps(draft, (step) => (gone.some(({ id }) => id === step.id) ? [] : step))
}

const removeSteps = defineEdit({
  name: 'remove_steps',
  description: 'Removes steps.',
  fields: z.object({ steps: z.array(StepId).min(1) }),
  apply(draft, { steps }) {
    const gone = steps.map((id) => stepOf(draft, id))
    return { draft: without(draft, gone), note: `Removed: ${gone.map(sentenceOf).join('; ')}` }
  },
})

const moveStep = defineEdit({
  name: 'move_step',
  description: 'Moves a step to another place.',
  fields: z.object({ step: StepId, after: After }),
  apply(draft, { step: id, after }) {
    const step = stepOf(draft, id)
    const moved = withStepAfter(without(draft, [step]), step, after)
    return { draft: moved, note: `Moved ${numberOf(draft, id)}, which is now ${numberOf(moved, id)}.` }
  },
})

const changeStep = defineEdit({
  name: 'change_step',
  description: 'Changes what a step types or chooses, or whether it is skipped when its target is not there.',
  fields: z.object({
    step: StepId,
    text: z.string().optional().describe("The operator's exact words, and any {{parameter}}"),
    optional: z.boolean().optional(),
  }),
  apply(draft, { step: id, text, optional }, said) {
    const step = stepOf(draft, id)
    if (step.kind !== 'action') refuse('Only an action can be changed. Remove this step, and add another.')
    const changed = { ...step, optional: optional ?? step.optional }
    if (text !== undefined) {
      const field = ['option', 'date'].find((each) => each in step.action) ?? 'text'
      const present = step.action[field]
      if (typeof present !== 'string') refuse('That step types and chooses nothing.')
      changed.action = { ...step.action, [field]: quoted(text, [said, present]) }
    }
    return {
      draft: withSteps(draft, (each) => (each.id === id ? changed : each)),
      note: `Changed ${numberOf(draft, id)} to: ${sentenceOf(changed)}${changed.optional ? ', if it is there' : ''}`,
    }
  },
})

const NewStep = z.object({
  kind: z.enum(['check_shown', 'check_absent', 'person', 'goal', 'extract_text', 'extract_table']),
  text: z
    .string()
    .describe(
      "For a check, the text on the page. For person, what they are to do. For goal, the operator's exact words for the agent. For an extract of the page, a one-word name for the result",
    ),
  after: After,
})

function stepFrom({ kind, text }: z.infer<typeof NewStep>, said: string): Step {
  const id = newStepId()
  switch (kind) {
    case 'check_shown':
    case 'check_absent':
      return { kind: 'check', id, text, shown: kind === 'check_shown' }
    case 'person':
      return { kind, id, reason: text }
    case 'goal':
      return { kind, id, goal: quoted(text, [said]) }
    case 'extract_text':
    case 'extract_table':
      return { kind: 'extract', id, as: text, format: kind === 'extract_text' ? 'text' : 'table' }
  }
}

const addStep = defineEdit({
  name: 'add_step',
  description: 'Adds a step that needs no target.',
  fields: NewStep,
  apply(draft, wish, said) {
    const step = stepFrom(wish, said)
    const added = withStepAfter(draft, step, wish.after)
    return { draft: added, note: `Added ${numberOf(added, step.id)}: ${sentenceOf(step)}` }
  },
})

const changeDefault = defineEdit({
  name: 'change_default',
  description: 'Changes the default of a parameter.',
  fields: z.object({
    parameter: z.string(),
    default: z.string().optional().describe('Leave it out if a value must be given each time'),
  }),
  apply(draft, { parameter: name, default: wanted }, said) {
    const { procedure } = draft
    const parameter = findNamed(procedure.parameters, name) ?? refuse(`There is no input "${name}".`)
    const preset = wanted === undefined ? null : defaultFrom(wanted, parameter.type, [said])
    const parameters = procedure.parameters.map((each) => (each === parameter ? { ...each, default: preset } : each))
    return {
      draft: { ...draft, procedure: { ...procedure, parameters } },
      note: preset === null ? `${name} must now be given each time.` : `The default of ${name} is now “${preset}”.`,
    }
  },
})

export const REVISION_EDITS: Edit[] = [...COMPILE_EDITS, removeSteps, moveStep, changeStep, addStep, changeDefault]
