import type { Action } from '#shared/actions'
import { amount } from '#shared/amount'
import type { SentValue } from '#shared/writes'
import { labelOf } from '#shared/descriptions'
import type { RunEvent } from '#shared/events'
import type { Row } from '#shared/results'
import type { Fix } from '#shared/routines'
import { addUsage, type Driver, driverOf, type Ending, NO_USAGE, type RunState, type Usage } from '#shared/runs'
import { rowsOf } from '#shared/tables'

/** What `run` prints. Outside programs rely on these names and fields. A `remark` is for people alone. */
export type Line =
  | { event: 'started'; runId: string; liveViewEndpoint: string; automationEndpoint?: string }
  | {
      event: 'step'
      step: number
      action: Action
      ok: boolean
      reasoning: string
      progress: number
      sentence: string
      report: string
    }
  | { event: 'needs_person'; reason: string; cause?: string }
  | {
      event: 'needs_approval'
      action: Action
      reason: string
      step: number
      sentence: string
      values: SentValue[]
      approvalId: string
    }
  | { event: 'driver'; driver: Driver }
  | { event: 'remark'; text: string; items?: string[] }
  | {
      event: 'finished'
      status: 'succeeded' | 'failed' | 'stopped'
      verified: boolean
      result: string | null
      error: string | null
      usage: Usage
      downloads: string[]
      /** The result's list of objects, or else what the agent collected. Absent when there are none. */
      rows?: Row[]
      /** What a routine's run has found that could become a new version, and the command that accepts it. */
      fixes?: { found: string[]; accept: string }
      /** While the browser is kept open, the command that gives it another goal. */
      followUp?: string
    }

export type LastLine = Extract<Line, { event: 'finished' }>

function describeFix(fix: Fix): string {
  if (fix.kind === 'heal') return `Healed: ${labelOf(fix.before)} is now ${labelOf(fix.after)}.`
  return `You showed how to do a step, in ${amount(fix.steps.length, 'step')}.`
}

/** Folds a run's events into lines. */
export class Progress {
  runId = ''
  readonly #downloads: string[] = []
  readonly #fixes: string[] = []
  #collected: Row[] = []
  #plan = ''
  #usage = NO_USAGE
  #driver: Driver = 'agent'
  #isResting = false
  #intent: Extract<RunEvent, { type: 'intent' }> | undefined

  linesFor(event: RunEvent): Line[] {
    switch (event.type) {
      case 'state':
        this.#isResting = event.state.phase === 'resting'
        return [...this.#changeOfDriver(event.state), ...this.#wait(event.state)]
      case 'intent':
        this.#intent = event
        return []
      case 'outcome': {
        if (this.#intent?.step !== event.step) return []
        const { step, action, reasoning, progress, sentence } = this.#intent
        const ok = event.status === 'done'
        return [{ event: 'step', step, action, ok, reasoning, progress, sentence, report: event.report }]
      }
      case 'usage':
        this.#usage = addUsage(this.#usage, event.usage)
        return []
      case 'download':
        this.#downloads.push(event.download.path)
        return []
      case 'fix':
        if (event.fix.stepId !== null) this.#fixes.push(describeFix(event.fix))
        return []
      case 'plan':
        return this.#planned(event)
      case 'collected':
        this.#collected = this.#collected.concat(event.rows)
        return []
      case 'notice':
        return [{ event: 'remark', text: event.text }]
      default:
        return []
    }
  }

  lastLine({ status, verified, result, error }: Ending): LastLine {
    const rows = rowsOf(result, this.#collected)
    const outcome = { status: status === 'interrupted' ? 'failed' : status, verified, result, error }
    const fixes = { found: this.#fixes, accept: `wheelhouse routine accept ${this.runId}` }
    const next = this.#isResting && { followUp: `wheelhouse runs follow-up ${this.runId} --goal TEXT` }
    const line = { event: 'finished', ...outcome, ...next, usage: this.#usage, downloads: this.#downloads } as const
    return { ...line, ...(rows.length > 0 && { rows }), ...(fixes.found.length > 0 && { fixes }) }
  }

  #planned({ items, current }: Extract<RunEvent, { type: 'plan' }>): Line[] {
    if (items.length === 0) return []
    const whole: Line = { event: 'remark', text: this.#plan ? 'Revised plan:' : 'Plan:', items }
    const isNew = JSON.stringify(items) !== this.#plan
    this.#plan = JSON.stringify(items)
    const now: Line = { event: 'remark', text: `▸ ${current} of ${items.length}: ${items[current - 1]}` }
    return isNew ? [whole, now] : [now]
  }

  #changeOfDriver(state: RunState): Line[] {
    // A run that is stopped during a takeover is not handed back.
    if (state.phase === 'finished' || driverOf(state) === this.#driver) return []
    this.#driver = driverOf(state)
    return [{ event: 'driver', driver: this.#driver }]
  }

  #wait(state: RunState): Line[] {
    if (state.phase === 'needs_person') return [{ event: 'needs_person', reason: state.reason, cause: state.cause }]
    if (state.phase === 'queued') return [{ event: 'remark', text: 'Waiting for another run to free a place.' }]
    if (state.phase === 'paused') return [{ event: 'remark', text: 'Paused.' }]
    if (state.phase !== 'needs_approval') return []
    const { action, reason, step, sentence, values, id: approvalId } = state
    return [{ event: 'needs_approval', action, reason, step, sentence, values, approvalId }]
  }
}
