import { z } from 'zod'
import { Condition, conditionInWords } from '../conditions.ts'
import type { Step, StepInput, Steps } from '../steps.ts'
import { StepBase, type StepKind } from './kind.ts'

const Fields = StepBase.extend({ kind: z.literal('if'), condition: Condition })

/** Takes its `steps` if the condition holds, and those of `otherwise` if it does not. */
export type IfStep = z.output<typeof Fields> & { steps: Step[]; otherwise: Step[] }
export type IfStepInput = z.input<typeof Fields> & { steps?: StepInput[]; otherwise?: StepInput[] }

export const ifStepOf = (steps: Steps): z.ZodType<IfStep, IfStepInput> & z.core.$ZodTypeDiscriminable =>
  Fields.extend({ steps: steps.default([]), otherwise: steps.default([]) })

export const ifKind: StepKind<IfStep> = {
  sentence: ({ condition }) => `If ${conditionInWords(condition)}`,
  holds: ['steps', 'otherwise'],
}
