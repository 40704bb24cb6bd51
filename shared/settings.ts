import { z } from 'zod'
import { WebAddress } from './address.ts'

export const Provider = z.enum(['anthropic', 'openai', 'google', 'openai-compatible'])
export type Provider = z.infer<typeof Provider>

export const ModelChoice = z.object({
  provider: Provider,
  name: z.string().trim().min(1, 'Name the model'),
  baseUrl: WebAddress.optional(),
  /** US dollars for a million tokens. Without it, cost is shown in tokens alone. */
  price: z.object({ input: z.number().min(0), output: z.number().min(0) }).optional(),
})
export type ModelChoice = z.infer<typeof ModelChoice>

export const MOST_STEPS = 10_000
export const MaxSteps = z.int('Give a whole number from 1 to 10,000').min(1).max(MOST_STEPS)
export const MaxMinutes = z.number('Give a number above 0 and up to 1,440').positive().max(1440)

export const Settings = z.object({
  model: ModelChoice.nullable(),
  theme: z.enum(['system', 'light', 'dark']),
  maxSteps: MaxSteps,
  /** Counts only the time in which the agent drives. */
  maxMinutes: MaxMinutes,
  /** How long one decision may take. */
  decisionTimeoutSeconds: z.int().min(1).max(3600),
  /** Runs that wait for the person do not count. */
  concurrentRuns: z.int().min(1).max(20),
  /** How long a run waits for the person before it reminds them. */
  reminderMinutes: z.number().positive().max(1440),
  /** Null keeps each download with its run, in the data folder. */
  downloadFolder: z.string().min(1).nullable(),
  /** What closing the window does while there are schedules. On macOS the app always stays. */
  whenClosed: z.enum(['ask', 'stay', 'quit']),
})
export type Settings = z.infer<typeof Settings>

export const DEFAULT_SETTINGS: Settings = {
  model: null,
  theme: 'system',
  maxSteps: 100,
  maxMinutes: 30,
  decisionTimeoutSeconds: 180,
  concurrentRuns: 3,
  reminderMinutes: 5,
  downloadFolder: null,
  whenClosed: 'ask',
}
