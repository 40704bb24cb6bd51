import type { Action } from '#shared/model/actions'
import { labelOf } from '#shared/model/descriptions'
import type { Row } from '#shared/model/results'
import type { Fix } from '#shared/model/routines'
import { addUsage, type Driver, driverOf, type Ending, NO_USAGE, type RunState, type Usage } from '#shared/model/runs'
import { changesOf, downloadsOf, isListRead, rowsReadIn, type RunEvent } from '#shared/model/runs/events'
import { type ListedRequest, listedRequest, type ListedWrite, listedWrite } from '#shared/model/runs/listed-writes'
import { filedInWords, pickedInWords } from '#shared/model/runs/filing'
import { APPROVALS_OFF, factsOf, factsOfSpec } from '#shared/model/runs/run-facts'
import { mayHaveGoneThrough, type SentValue } from '#shared/model/runs/writes'
import { gapsOf, remarksOn } from '#shared/text/change-words'
import { amount } from '#shared/text/format'
import { rowsOf } from '#shared/text/tables'
import { oneLine } from '../terminal/terminal.ts'
import { changeLines } from './change-lines.ts'

/** What `run` prints. Outside programs rely on these names and fields. A `remark` is for people alone. */
export type ProgressLine =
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
  | { event: 'needs_person'; reason: string; cause?: string; writes?: ListedWrite[] }
  | {
      event: 'needs_approval'
      action: Action
      reason: string
      step: number
      sentence: string
      values: SentValue[]
      /** The writes that are held. Absent when the question comes before the action. */
      writes?: ListedRequest[]
      /** The earlier writes that they would repeat. */
      repeats?: ListedWrite[]
      approvalId: string
    }
  | { event: 'driver'; driver: Driver }
  /** What a routine tells its operator, and what came of a step that filters a list or writes a file. */
  | { event: 'notice'; text: string }
  | { event: 'remark'; text: string; details?: string[] }
  | {
      event: 'finished'
      status: 'succeeded' | 'failed' | 'stopped'
      verified: boolean
      result: string | null
      error: string | null
      usage: Usage
      downloads: string[]
      writes: ListedWrite[]
      /** How many steps were lost, and skipped. */
      skips?: number
      rehearsed?: true
      /** The result's list of objects, or else the rows that the run has read. Absent if it has read no list. */
      rows?: Row[]
      /** What a routine's run has found that could become a new version, and the command that accepts it. */
      fixes?: { found: string[]; accept: string }
      /** While the browser is kept open, the command that gives it another goal. */
      followUp?: string
    }

export type LastLine = Extract<ProgressLine, { event: 'finished' }>

function describeFix(fix: Fix): string {
  if (fix.kind === 'heal') return `Healed: ${labelOf(fix.before)} is now ${labelOf(fix.after)}.`
  return `You showed how to do a step, in ${amount(fix.steps.length, 'step')}.`
}

/** Folds a run's events into lines. */
export class Progress {
  runId = ''
  readonly #events: RunEvent[] = []
  readonly #fixes: string[] = []
  #plan = ''
  #usage = NO_USAGE
  #driver: Driver = 'agent'
  #isResting = false
  #intent: Extract<RunEvent, { type: 'intent' }> | undefined

  linesFor(event: RunEvent): ProgressLine[] {
    this.#events.push(event)
    switch (event.type) {
      case 'created': {
        const { approvalsOff } = factsOfSpec(event.spec)
        return approvalsOff ? [{ event: 'remark', text: `${APPROVALS_OFF[approvalsOff]}.` }] : []
      }
      case 'resumed': {
        const details = changeLines(changesOf(this.#events).filter(mayHaveGoneThrough))
        return details.length > 0 ? [{ event: 'remark', text: 'Before it was cut off:', details }] : []
      }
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
      case 'fix':
        if (event.fix.stepId !== null) this.#fixes.push(describeFix(event.fix))
        return []
      case 'plan':
        return this.#planned(event)
      case 'skipped':
        return [{ event: 'remark', text: `Skipped ${event.item}${event.reason ? `: ${event.reason}` : '.'}` }]
      case 'picked':
        return [{ event: 'notice', text: pickedInWords(event) }]
      case 'filed':
        return event.outcome === 'held' ? [] : [{ event: 'notice', text: filedInWords(event) }]
      case 'told':
        return [{ event: 'notice', text: event.text }]
      case 'notice':
        return [{ event: 'remark', text: event.text }]
      default:
        return []
    }
  }

  /** What is printed for people before the last line. */
  changes(): ProgressLine[] {
    const events = this.#events
    const [first] = events
    if (first?.type !== 'created') return []
    const writes = changesOf(events)
    if (first.spec.rehearse)
      return writes.length > 0 ? [{ event: 'remark', text: 'What it would send:', details: changeLines(writes) }] : []
    return [
      {
        event: 'remark',
        text: 'What changed:',
        details: [...changeLines(writes), ...remarksOn(writes, gapsOf(events))],
      },
    ]
  }

  lastLine({ status, verified, result, error }: Ending): LastLine {
    const rows = rowsOf(result, rowsReadIn(this.#events))
    const outcome = { status: status === 'interrupted' ? 'failed' : status, verified, result, error }
    const fixes = { found: this.#fixes, accept: `wheelhouse routine accept ${this.runId}` }
    const next = this.#isResting && { followUp: `wheelhouse runs follow-up ${this.runId} --goal TEXT` }
    const { skips, isRehearsal } = factsOf(this.#events)
    const effects = {
      downloads: downloadsOf(this.#events).map(({ path }) => path),
      writes: changesOf(this.#events).map(listedWrite),
    }
    const line = { event: 'finished', ...outcome, ...next, usage: this.#usage, ...effects } as const
    return {
      ...line,
      ...(skips && { skips }),
      ...(isRehearsal && { rehearsed: true }),
      ...((rows.length > 0 || this.#events.some(isListRead)) && { rows }),
      ...(fixes.found.length > 0 && { fixes }),
    }
  }

  #planned({ items, current }: Extract<RunEvent, { type: 'plan' }>): ProgressLine[] {
    if (items.length === 0) return []
    const details = items.map((item, index) => `${index + 1}. ${oneLine(item)}`)
    const whole: ProgressLine = { event: 'remark', text: this.#plan ? 'Revised plan:' : 'Plan:', details }
    const isNew = JSON.stringify(items) !== this.#plan
    this.#plan = JSON.stringify(items)
    const now: ProgressLine = { event: 'remark', text: `▸ ${current} of ${items.length}: ${items[current - 1]}` }
    return isNew ? [whole, now] : [now]
  }

  #changeOfDriver(state: RunState): ProgressLine[] {
    // A run that is stopped during a takeover is not handed back.
    if (state.phase === 'finished' || driverOf(state) === this.#driver) return []
    this.#driver = driverOf(state)
    return [{ event: 'driver', driver: this.#driver }]
  }

  #wait(state: RunState): ProgressLine[] {
    if (state.phase === 'needs_person')
      return [
        { event: 'needs_person', reason: state.reason, cause: state.cause, writes: state.writes?.map(listedWrite) },
      ]
    if (state.phase === 'queued')
      return [{ event: 'remark', text: state.reason ?? 'Queued. It goes on as soon as another run has ended.' }]
    if (state.phase === 'paused') return [{ event: 'remark', text: 'Paused.' }]
    if (state.phase !== 'needs_approval') return []
    const { action, reason, step, sentence, values, id: approvalId } = state
    const [writes, repeats] = [state.writes?.map(listedRequest), state.repeats?.map(listedWrite)]
    return [{ event: 'needs_approval', action, reason, step, sentence, values, writes, repeats, approvalId }]
  }
}
