import { hostname } from 'node:os'
import { z } from 'zod'
import { LogLevel } from '#main/base/store/log'
import { Label } from '#main/fleet/client/jobs'
import { explainIssues, WheelhouseError } from '#shared/errors'
import { WebAddress } from '#shared/text/address'

const whole = (least: number, most: number): z.ZodType<number> =>
  z.coerce.number(`Give a whole number from ${least} to ${most}`).int().min(least).max(most)

const Variables = z.object({
  API_BASE_URL: z.string('Set it to the address of the API, in the environment or in .env').pipe(WebAddress),
  API_TOKEN: z
    .string()
    .regex(/^[ -~]+$/, 'It may hold only ASCII characters')
    .optional(),
  RUNNER_ID: Label.default(() => `runner-${hostname()}-${process.pid}`),
  POLL_INTERVAL_MS: whole(1, 3_600_000).default(5000),
  MAX_CONCURRENCY: whole(1, 100).default(3),
  HEADLESS: z.stringbool('Write true or false').default(true),
  LOG_LEVEL: LogLevel,
  JOBS_PER_BROWSER: whole(1, 1_000_000).default(50),
})
export type WorkerSettings = z.infer<typeof Variables>

/** A variable that is empty counts as not set. */
export function workerSettings(environment: NodeJS.ProcessEnv): WorkerSettings {
  const given = Object.keys(Variables.shape).map((name) => [name, environment[name]?.trim() || undefined])
  const { data, error } = Variables.safeParse(Object.fromEntries(given))
  if (error) throw new WheelhouseError('usage', explainIssues(error))
  return data
}
