import { hasGoal } from '#main/runs/kinds/routine/request'
import { approvalOfProgram } from '#shared/commands/sessions'
import type { RunSpec } from '#shared/model/runs'
import { DEFAULT_SETTINGS, MOST_STEPS } from '#shared/model/settings'
import { amount } from '#shared/text/format'
import type { JobSpec } from './protocol.ts'

export function titleOf({ routine, goal, steps, url }: JobSpec): string {
  const count = steps?.length ?? 0
  return routine?.spec.name ?? goal ?? `${amount(count, 'step')} at ${new URL(url).host || url}`
}

/** With the mode of approval chosen, if whoever sent the job named none. */
export function withApproval<Job extends JobSpec>(job: Job, hasLogin: boolean): Job {
  const { approve, asksOnceSignedIn = job.asks_once_signed_in } = approvalOfProgram(job.approve, hasLogin)
  return { ...job, approve, asks_once_signed_in: asksOnceSignedIn }
}

/** A job as a run. */
export function specOf(job: JobSpec): RunSpec {
  const { routine, granted } = job
  const decides = routine ? routine.spec.heals || hasGoal(routine.procedure) : Boolean(job.goal)
  return {
    goal: titleOf(job),
    url: job.url,
    decider: decides ? { kind: 'endpoint', baseUrl: 'the server' } : { kind: 'none' },
    browser: { kind: 'hidden' },
    vision: job.vision,
    approve: job.approve ?? 'ask',
    asksOnceSignedIn: job.asks_once_signed_in,
    trustsUntaughtSteps: job.trusts_untaught_steps,
    rehearse: job.rehearse,
    earlierWrites: job.earlier_writes,
    maxSteps: job.max_steps ?? (!decides ? MOST_STEPS : routine ? MOST_STEPS / 10 : DEFAULT_SETTINGS.maxSteps),
    maxMinutes: job.max_minutes ?? DEFAULT_SETTINGS.maxMinutes,
    maxCostUsd: job.max_cost_usd,
    atLimit: job.at_limit,
    allowOrigins: job.allow_origins,
    allowFiles: [],
    login: granted?.login ?? null,
    asksBeforeLeaving: job.asks_before_leaving,
    resultSchema: job.result_schema,
    ...(routine ? { kind: 'routine', routine: routine.spec } : { kind: job.goal ? 'goal' : 'steps' }),
    fleet: { credentials: granted?.credentials ?? [] },
  }
}
