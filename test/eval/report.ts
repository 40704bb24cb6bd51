import { readFileSync } from 'node:fs'
import { z } from 'zod'
import { heading, row } from '../bench/measure.ts'

/** One line of a results file. */
const Result = z.object({
  suite: z.string(),
  name: z.string(),
  model: z.string(),
  goal: z.string(),
  /** By the server's own check. */
  success: z.boolean(),
  failure: z.string().nullable(),
  /** By the run's own word. */
  status: z.string(),
  verified: z.boolean(),
  said: z.string().nullable(),
  steps: z.int(),
  modelCalls: z.int(),
  inputTokens: z.int(),
  outputTokens: z.int(),
  tokensFrom: z.enum(['provider', 'proxy']),
  seconds: z.number(),
  trace: z.string(),
})
export type Result = z.infer<typeof Result>

const COLUMNS: Record<string, (result: Result) => number | boolean> = {
  Success: ({ success }) => success,
  'False claims': ({ success, status }) => status === 'succeeded' && !success,
  Verified: ({ verified }) => verified,
  Steps: ({ steps }) => steps,
  'Model calls': ({ modelCalls }) => modelCalls,
  'Tokens in': ({ inputTokens }) => inputTokens,
  'Tokens out': ({ outputTokens }) => outputTokens,
  Seconds: ({ seconds }) => seconds,
}

const sums = (results: Result[]) =>
  Object.values(COLUMNS).map((of) => results.reduce((sum, result) => sum + Number(of(result)), 0).toLocaleString('en'))

export const printHeading = () => heading('Episode', ...Object.keys(COLUMNS))
export const printEpisode = (result: Result) => row(result.name, ...sums([result]))

export function printTotals(results: Result[]) {
  heading('Suite', 'Episodes', ...Object.keys(COLUMNS))
  for (const [label, group] of Map.groupBy(results, ({ suite, model }) => `${suite}, ${model}`))
    row(label, String(group.length), ...sums(group))
  console.log()
  if (results.some(({ tokensFrom }) => tokensFrom === 'proxy'))
    console.log('Where the provider reported no tokens, they were counted at a proxy: o200k_base, without images.')
  for (const { name, failure, status, said, trace } of results.filter(({ success }) => !success))
    console.log(`- ${name}: ${failure} Run ${status}: ${JSON.stringify(said)}. See ${trace}`)
}

/** Every line counts: an episode that was run twice is there twice. */
export function printReport(files: string[]) {
  const results = files
    .flatMap((file) => readFileSync(file, 'utf8').split('\n').filter(Boolean))
    .map((line) => Result.parse(JSON.parse(line)))
    .sort((a, b) => a.suite.localeCompare(b.suite) || a.name.localeCompare(b.name))
  printHeading()
  results.forEach(printEpisode)
  printTotals(results)
}
