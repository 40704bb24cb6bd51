import { z } from 'zod'
import type { Job } from '#main/fleet/client/jobs'
import { WheelhouseError } from '#shared/errors'
import { RunStatus } from '#shared/model/runs'
import { factsOfSpec } from '#shared/model/runs/run-facts'
import { Write } from '#shared/model/runs/writes'
import { clip } from '#shared/text/format'
import { Heartbeat, JobSpec } from '../../protocol.ts'
import { specOf, titleOf } from '../../spec.ts'
import { jsonColumn } from '../database.ts'

export const JobEnding = z.object({
  verified: z.boolean().default(false),
  skips: z.int().optional(),
  result: z.string().nullable().default(null),
  error: z.string().nullable().default(null),
  downloads: z.array(z.string()).default([]),
  writes: z.array(Write).default([]),
})
export type JobEnding = z.infer<typeof JobEnding>

export const JobRow = z.object({
  id: z.uuid(),
  number: z.string(),
  job_order: jsonColumn(JobSpec),
  site: z.string(),
  priority: z.int(),
  status: RunStatus,
  waits: jsonColumn(Heartbeat.shape.waits),
  ending: jsonColumn(JobEnding.nullable()),
  attempt: z.int(),
  lapses: z.int(),
  runner_id: z.string().nullable(),
  /** The token and the runner that have its lease. */
  holder: z.string().nullable(),
  /** In this attempt a write or an action with consequences has begun, or a person has driven. */
  is_committed: z.boolean(),
  created_at: z.date(),
  status_since: z.date(),
})
export type JobRow = z.infer<typeof JobRow>

/** An error with the HTTP status that its route promises. */
export class Rejection extends WheelhouseError {
  readonly status: 403 | 404 | 409 | 422

  constructor(status: Rejection['status'], message: string) {
    super('usage', message)
    this.status = status
  }
}

export function noSuchJob(id: string): never {
  throw new Rejection(404, `There is no job ${id}.`)
}

export function jobOf({ job_order: order, waits, ending, ...row }: JobRow): Job {
  return {
    id: row.id,
    status: row.status,
    reason: waits?.reason ?? null,
    needs_person: waits?.needs_person ?? row.status === 'interrupted',
    title: clip(titleOf(order), 199),
    url: order.url,
    routine_id: order.routine?.spec.id,
    started_by: order.routine?.spec.startedBy,
    wait_minutes: order.wait_minutes,
    rehearse: order.rehearse,
    approvals_off: factsOfSpec(specOf(order)).approvalsOff,
    priority: row.priority,
    attempts: row.attempt,
    runner_id: row.runner_id,
    created_at: row.created_at.toISOString(),
    finished_at: ending && row.status_since.toISOString(),
    ...(ending ?? JobEnding.parse({})),
  }
}
