/** What an operator's program and the fleet's server say to each other. */

import { z } from 'zod'
import { SiteState } from '#main/accounts/site-state/site-state'
import { MB } from '#main/base/loopback/sockets'
import { MAX_ROUTINE_FILE_CHARACTERS } from '#shared/commands/routines'
import { CredentialOrigins, CredentialSecrets, DEFAULT_TERMS, Terms, VaultName } from '#shared/model/accounts'
import { Action } from '#shared/model/actions'
import { ApprovalMode, StandingApproval } from '#shared/model/approvals'
import { ResultSchema } from '#shared/model/results'
import { LinkedProcedure, ParameterValues, RoutineId, RoutineName } from '#shared/model/routines'
import { ReplaySpec, RunFacts, RunRequest, RunStatus, Vision, WaitMinutes } from '#shared/model/runs'
import { Write } from '#shared/model/runs/writes'
import { MaxCost, MaxMinutes, MaxSteps } from '#shared/model/settings'
import { MAX_STEPS } from '#shared/model/steps'
import { StartAddress, WebAddress } from '#shared/text/address'

/** Of the files that a job is given, and again of those that it downloads. */
export const MOST_FILE_BYTES = 25 * MB
export const LARGEST_PAGE = 200

export const JobId = z.uuid()
export const Label = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u, 'It may hold no control character')

export const JobFile = z.object({
  name: Label.regex(/^(?!\.+$)[^/\\]+$/, 'Give a name, and not a path'),
  base64: z.base64(),
})
export type JobFile = z.infer<typeof JobFile>

const grantedAccount = {
  name: VaultName,
  former_names: z.array(VaultName).optional().describe('Other names that the job may know the account by'),
  origins: CredentialOrigins,
}

/** The secrets that one job may use. */
export const Grants = z.object({
  credentials: z.array(CredentialSecrets.extend(grantedAccount)).max(20).default([]),
  login: z
    .object({
      ...grantedAccount,
      terms: Terms.default(DEFAULT_TERMS),
      usernames: z.record(z.string(), z.string()).optional().describe('Who is signed in, by site'),
      state: SiteState,
    })
    .optional(),
})
export type Grants = z.infer<typeof Grants>

export const JobOptions = z.object({
  approve: ApprovalMode.optional().describe('The default is `all` until the job is signed in, and then `ask`'),
  asks_once_signed_in: z.boolean().optional().describe('`all` turns into `ask` once the job is signed in'),
  trusts_untaught_steps: z
    .boolean()
    .optional()
    .describe("Until it is signed in, a routine's step with no record may make ordinary changes"),
  rehearse: z.boolean().optional().describe('It ends at its first write, which is listed and not sent'),
  earlier_writes: z
    .array(Write)
    .optional()
    .describe('Of a job that this one repeats. A person is asked before one is sent again'),
  vision: Vision.default('auto'),
  allow_origins: z.array(WebAddress).default([]),
  asks_before_leaving: z.boolean().default(false),
  standing_approvals: z.array(StandingApproval).default([]),
  max_steps: MaxSteps.optional(),
  max_minutes: MaxMinutes.optional(),
  max_cost_usd: MaxCost.optional(),
  at_limit: RunRequest.shape.atLimit,
  wait_minutes: WaitMinutes.default(60).describe('A job that has called for a person fails after this long'),
  result_schema: ResultSchema.optional(),
})

const SentRoutine = z.object({
  id: RoutineId,
  name: RoutineName,
  version: z.int().min(1),
  procedure: LinkedProcedure,
  env: z.record(z.string(), z.string()).default({}),
  started_by: ReplaySpec.shape.startedBy,
})

export const JobRequest = z
  .strictObject({
    url: StartAddress.optional().describe('The start page. A routine has its own'),
    goal: RunRequest.shape.goal.optional(),
    steps: z.array(Action).min(1).max(MAX_STEPS).optional(),
    routine: z
      .union([z.string().max(MAX_ROUTINE_FILE_CHARACTERS).describe('An exported file'), SentRoutine])
      .optional(),
    params: ParameterValues.default({}),
    time_zone: z.string().optional().describe("In which a routine's dates in words are read"),
    heals: z.boolean().default(false),
    when_lost: ReplaySpec.shape.whenLost,
    files: z.array(JobFile).max(50).default([]).describe('Steps and parameters name them'),
    priority: z.int().min(-1_000_000).max(1_000_000).default(0).describe('Higher goes first'),
    idempotency_key: Label.optional().describe('A second job with this key is answered with the id of the first'),
    ...JobOptions.shape,
    ...Grants.shape,
  })
  .refine(
    ({ goal, steps, routine }) => [goal, steps, routine].filter((given) => given !== undefined).length === 1,
    'Give one of goal, steps and routine',
  )
export type JobRequest = z.infer<typeof JobRequest>

export const Job = z.object({
  id: JobId,
  status: RunStatus,
  reason: z.string().nullable().describe('Why it waits'),
  needs_person: z.boolean().describe('It waits for a takeover, an answer or an approval, or was interrupted'),
  title: z.string(),
  url: z.string(),
  routine_id: RoutineId.optional(),
  started_by: ReplaySpec.shape.startedBy,
  wait_minutes: WaitMinutes.optional(),
  priority: z.int(),
  attempts: z.int(),
  runner_id: z.string().nullable(),
  created_at: z.iso.datetime(),
  finished_at: z.iso.datetime().nullable(),
  rehearse: z.boolean().optional(),
  approvals_off: RunFacts.shape.approvalsOff,
  verified: z.boolean(),
  skips: z.int().optional().describe('The steps that were lost, and that a person skipped'),
  result: z.string().nullable(),
  error: z.string().nullable(),
  downloads: z.array(z.string()),
  writes: z
    .array(Write)
    .default([])
    .describe('Once it has ended. Those of earlier tries that may have gone through come first'),
})
export type Job = z.infer<typeof Job>

const commaSeparated = <Item extends z.ZodType<unknown, string>>(item: Item): z.ZodType<z.output<Item>[], string> =>
  z
    .string()
    .transform((text) => text.split(','))
    .pipe(z.array(item).max(LARGEST_PAGE) as z.ZodType<z.output<Item>[], string[]>)

export const JobQuery = z.object({
  status: commaSeparated(RunStatus).optional().describe('One or more, with commas between'),
  id: commaSeparated(JobId).optional().describe('One or more, with commas between'),
  limit: z.coerce.number().int().min(1).max(LARGEST_PAGE).default(50),
  cursor: z
    .string()
    .regex(/^\d{1,18}$/, 'Give the `next` of the page before')
    .optional(),
})
export type JobQuery = z.infer<typeof JobQuery>

/** Newest first. */
export const JobPage = z.object({ jobs: z.array(Job), next: z.string().nullable() })
export type JobPage = z.infer<typeof JobPage>
