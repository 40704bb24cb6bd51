import type { RunSpec, RunState } from '#shared/model/runs'
import { failed } from '#shared/model/runs/endings'
import { amount } from '#shared/text/format'
import type { Journal } from '../journal.ts'
import type { StepRecord } from './step-record.ts'

const dollars = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', maximumFractionDigits: 6 })

interface LimitsOptions {
  spec: RunSpec
  journal: Journal
  record: StepRecord
  /** Null for no limit. */
  maxCostUsd: number | null
}

/** The steps, the time and the money that a run may use before it fails, or asks whether to go on. */
export class Limits {
  readonly #options: LimitsOptions
  #stepsBefore = 0
  #msUsed = 0
  #isTimeUp = false
  #usdUsed = 0
  #eventsCounted = 0

  constructor(options: LimitsOptions) {
    this.#options = options
    // Resuming an interrupted run is as good as Resume at a limit.
    if (options.spec.atLimit === 'ask') this.renew()
  }

  renew(): void {
    this.#stepsBefore = this.#options.record.count
    this.#eventsCounted = this.#options.journal.events.length
    this.#msUsed = 0
    this.#isTimeUp = false
    this.#usdUsed = 0
  }

  /** What becomes of the run, if it has reached a limit. */
  check(): RunState | undefined {
    const { spec, record, journal, maxCostUsd } = this.#options
    for (const event of journal.events.slice(this.#eventsCounted))
      if (event.type === 'usage') this.#usdUsed += event.usage.costUsd ?? 0
    this.#eventsCounted = journal.events.length

    if (maxCostUsd !== null && this.#usdUsed >= maxCostUsd) return this.#stateAt(dollars.format(maxCostUsd))
    if (record.count - this.#stepsBefore >= spec.maxSteps) return this.#stateAt(amount(spec.maxSteps, 'step'))
    return this.#isTimeUp ? this.#stateAt(amount(spec.maxMinutes, 'minute')) : undefined
  }

  /** Returns the function that stops the run's clock again. */
  startClock(onTimeUp: (state: RunState) => void): () => void {
    const { maxMinutes } = this.#options.spec
    const since = performance.now()
    const timeUp = (): void => {
      this.#isTimeUp = true
      onTimeUp(this.#stateAt(amount(maxMinutes, 'minute')))
    }
    const deadline = setTimeout(timeUp, Math.max(0, maxMinutes * 60_000 - this.#msUsed))
    return () => {
      clearTimeout(deadline)
      this.#msUsed += performance.now() - since
    }
  }

  #stateAt(limit: string): RunState {
    if (this.#options.spec.atLimit === 'fail') return failed(`The goal was not reached within the limit of ${limit}.`)
    const reason = `The run has reached its limit of ${limit}. Resume gives it another ${limit}.`
    return { phase: 'needs_person', cause: 'limit', reason }
  }
}
