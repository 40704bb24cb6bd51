import { z } from 'zod'
import { StepBase, type StepKind, Words } from './kind.ts'

/** The agent works until it has met this goal. */
export const GoalStep = StepBase.extend({ kind: z.literal('goal'), goal: Words })
export type GoalStep = z.infer<typeof GoalStep>

export const goalKind: StepKind<GoalStep> = { sentence: ({ goal }) => `Have the agent do this: ${goal}` }
