/** What a worker and its API say to each other. Whatever is optional here is an addition that others may leave out. */

import { z } from 'zod'
import { Grants, JobFile, JobOptions, Label } from '#main/fleet/client/jobs'
import { Action } from '#shared/model/actions'
import { LinkedProcedure } from '#shared/model/routines'
import { Ending, ReplaySpec } from '#shared/model/runs'
import { RunEvent } from '#shared/model/runs/events'
import { Write } from '#shared/model/runs/writes'
import { StartAddress } from '#shared/text/address'

/** What a job is to do, with no account and no file in it. */
export const JobSpec = JobOptions.extend({
  url: StartAddress,
  goal: z.string().nullish(),
  steps: z.array(Action).nullish(),
  routine: z.object({ spec: ReplaySpec, procedure: LinkedProcedure, env: z.record(z.string(), z.string()) }).optional(),
  /** The names of what it is granted. */
  granted: z.object({ credentials: z.array(z.string()), login: z.string().nullable() }).optional(),
})
export type JobSpec = z.infer<typeof JobSpec>

export const FromWorker = z.object({ runner_id: Label })

export const ClaimRequest = FromWorker.extend({
  rehearses: z.boolean().optional().describe('It heeds `rehearse`. Any other worker is told to fail such a job'),
})

export const Claim = z.object({
  id: z.union([z.string().min(1), z.int()]),
  session_id: z.string().optional(),
  task_id: z.string().optional(),
  execution_mode: z.string().nullish().describe('`autonomous` for a goal, else `scenario`'),
  lease_ms: z.number().positive().default(30_000),
  attempt: z.int().optional(),
  server: z
    .object({ checks_endings: z.boolean() })
    .optional()
    .describe('The API is a Wheelhouse server: it keeps journals and files, and brings a person over GET /link'),
  files: z.array(JobFile).default([]),
  ...JobSpec.shape,
  ...Grants.shape,
})
export type Claim = z.infer<typeof Claim>

export const Heartbeat = FromWorker.extend({
  attempt: z.int().optional().describe('That of the claim, so that the report of an earlier one is refused'),
  consequential: z.boolean().optional().describe('From now on, the job must not be given to another worker'),
  waits: z.object({ reason: z.string(), needs_person: z.boolean() }).nullable().optional(),
  journal: z.object({ from: z.int().min(0), events: z.array(RunEvent) }).optional(),
})
export type Heartbeat = z.infer<typeof Heartbeat>

export const ReportedAction = z.object({
  step: z.int32().min(0),
  action: Action,
  phase: z.enum(['intent', 'outcome']),
  ok: z.boolean().nullish(),
  error: z.string().nullish(),
  duration_ms: z.number().min(0).optional(),
})
export type ReportedAction = z.infer<typeof ReportedAction>

export const ActionReport = Heartbeat.extend(ReportedAction.shape)
export type ActionReport = z.infer<typeof ActionReport>

export const Finish = Heartbeat.extend({
  status: Ending.shape.status,
  result: z.json().optional(),
  error: z.string().nullish(),
  verified: z.boolean().optional(),
  skips: z.int().min(0).optional(),
  writes: z.array(Write).optional().describe('Beginning with the `earlier_writes` of the claim'),
  secrets: z.array(z.string()).optional().describe('What the job or its reports held, and has turned out to be secret'),
  gives_back: z.boolean().optional().describe('It is treated as a job whose lease has run out'),
  downloads: z.array(JobFile).optional(),
  picture: z.object({ step: z.int32(), base64: z.base64() }).optional(),
})
export type Finish = z.infer<typeof Finish>
