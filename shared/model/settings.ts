import { z } from 'zod'
import { WebAddress } from '../text/address.ts'

/** The providers that are reached over HTTP, and may have a key. */
export const Provider = z.enum(['anthropic', 'openai', 'google', 'openai-compatible'])
export type Provider = z.infer<typeof Provider>

/** `local` is the embedded model. */
export const AnyProvider = z.enum([...Provider.options, 'local'])
export type AnyProvider = z.infer<typeof AnyProvider>

const Dollars = z.number().min(0)

/** US dollars for a million tokens. Cached input without a price of its own costs as other input. */
export const Price = z.object({
  input: Dollars,
  output: Dollars,
  cacheRead: Dollars.optional(),
  cacheWrite: Dollars.optional(),
})
export type Price = z.infer<typeof Price>

export const ModelChoice = z.object({
  provider: AnyProvider,
  name: z.string().trim().min(1, 'Name the model'),
  baseUrl: WebAddress.optional(),
  /** Overrides the price in the price list. */
  price: Price.optional(),
})
export type ModelChoice = z.infer<typeof ModelChoice>
export type ServedChoice = ModelChoice & { provider: Provider }

export const isServed = (choice: ModelChoice): choice is ServedChoice => choice.provider !== 'local'

/** What is preselected, until the provider's own list says otherwise. */
export const USUAL_MODELS: Partial<Record<AnyProvider, string>> = {
  anthropic: 'claude-sonnet-5-5',
  openai: 'gpt-6-sol',
  google: 'gemini-3.8-flash',
  local: 'default',
}

/** `suggested` is one of `models`, or null when there is none. */
export const ModelList = z.object({ models: z.array(z.string()), suggested: z.string().nullable() })
export type ModelList = z.infer<typeof ModelList>

/** An OpenAI-compatible server that has been found running. */
export const ModelServer = z.object({ label: z.string(), baseUrl: z.string(), models: z.array(z.string()) })
export type ModelServer = z.infer<typeof ModelServer>

export const MOST_STEPS = 10_000
export const MaxSteps = z.int('Give a whole number from 1 to 10,000').min(1).max(MOST_STEPS)
export const MaxMinutes = z.number('Give a number above 0 and up to 1,440').positive().max(1440)
export const MaxCost = z.number('Give a number of US dollars above 0 and up to 10,000').positive().max(10_000)
export const KeepDays = z.int('Give a whole number of days from 1 to 36,500').min(1).max(36_500)

export const Settings = z.object({
  model: ModelChoice.nullable(),
  theme: z.enum(['system', 'light', 'dark']),
  maxSteps: MaxSteps,
  /** Counts only the time in which the agent drives. */
  maxMinutes: MaxMinutes,
  /** Null for no limit. It holds only for a model whose price is known. */
  maxCostUsd: MaxCost.nullable(),
  /** How long one decision may take. */
  decisionTimeoutSeconds: z.int().min(1).max(3600),
  /** Runs that wait for the person do not count. */
  concurrentRuns: z.int().min(1).max(20),
  /** How long a run waits for the person before it reminds them. */
  reminderMinutes: z.number().positive().max(1440),
  /** Null keeps each download with its run, in the data folder. */
  downloadFolder: z.string().min(1).nullable(),
  /** How long after its end a run is deleted. Null keeps it for ever. */
  keepRunsDays: KeepDays.nullable(),
  /** What closing the window does while there are schedules. On macOS the app always stays. */
  whenClosed: z.enum(['ask', 'stay', 'quit']),
})
export type Settings = z.infer<typeof Settings>

export const DEFAULT_SETTINGS: Settings = {
  model: null,
  theme: 'system',
  maxSteps: 100,
  maxMinutes: 30,
  maxCostUsd: 5,
  decisionTimeoutSeconds: 180,
  concurrentRuns: 3,
  reminderMinutes: 5,
  downloadFolder: null,
  keepRunsDays: null,
  whenClosed: 'ask',
}
