import { hasGoal } from '#main/runs/preparation'
import { approvalOfProgram } from '#shared/commands/sessions'
import type { RunSpec } from '#shared/model/runs'
import { DEFAULT_SETTINGS, MOST_STEPS } from '#shared/model/settings'
import { amount } from '#shared/text/format'
import type { Order } from './protocol.ts'

export function titleOf({ routine, goal, steps, url }: Order): string {
  const count = steps?.length ?? 0
  return routine?.spec.name ?? goal ?? `${amount(count, 'step')} at ${new URL(url).host || url}`
}

/** With the mode of approval chosen, if whoever sent the job named none. */
export function withApproval<Job extends Order>(job: Job, hasLogin: boolean): Job {
  const { approve, asksOnceSignedIn = job.asks_once_signed_in } = approvalOfProgram(job.approve, hasLogin)
  return { ...job, approve, asks_once_signed_in: asksOnceSignedIn }
}

/** A job as a run. */
export function specOf(order: Order): RunSpec {
  const { routine, granted } = order
  const decides = routine ? routine.spec.heals || hasGoal(routine.procedure) : Boolean(order.goal)
  return {
    goal: titleOf(order),
    url: order.url,
    decider: decides ? { kind: 'endpoint', baseUrl: 'the server' } : { kind: 'none' },
    browser: { kind: 'hidden' },
    vision: order.vision,
    approve: order.approve ?? 'ask',
    asksOnceSignedIn: order.asks_once_signed_in,
    trustsUntaughtSteps: order.trusts_untaught_steps,
    rehearse: order.rehearse,
    earlierWrites: order.earlier_writes,
    maxSteps: order.max_steps ?? (!decides ? MOST_STEPS : routine ? MOST_STEPS / 10 : DEFAULT_SETTINGS.maxSteps),
    maxMinutes: order.max_minutes ?? DEFAULT_SETTINGS.maxMinutes,
    maxCostUsd: order.max_cost_usd,
    atLimit: order.at_limit,
    allowOrigins: order.allow_origins,
    allowFiles: [],
    login: granted?.login ?? null,
    asksBeforeLeaving: order.asks_before_leaving,
    resultSchema: order.result_schema,
    routine: routine?.spec,
    fleet: { credentials: granted?.credentials ?? [] },
  }
}
