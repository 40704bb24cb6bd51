import { type Choice, LOOK_AGAIN, type Pilot, type Result } from '#main/actions/pilot'
import { Changes } from '#main/base/changes'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { RunState } from '#shared/model/runs'
import { failed, succeeded } from '#shared/model/runs/endings'
import type { Journal } from '../core/journal.ts'
import type { Pictures } from '../core/pictures.ts'
import { CUT_SHORT, type StepRecord } from '../core/step-record.ts'

export interface Outcome {
  status: 'done' | 'failed'
  report: string
}

/** What a client has asked for: a step, or a look that leaves the page as it is. */
export interface Errand {
  choice?: Choice
  /** With a choice, this comes first. */
  look?: (turn: Turn) => Promise<void>
  /** It is served only after a new observation. */
  wantsObservation?: boolean
  /** Its look changes how the page is drawn, so no picture may be under way. */
  redraws?: boolean
  outcome?: Outcome
}

export interface ClientPilotOptions {
  idleMs: number
  journal: Journal
  record: StepRecord
  pictures: Pictures
}

const OVERTAKEN: Outcome = {
  status: 'failed',
  report: 'Nothing was done: the operator has stepped in since this was asked for. Look at the page again.',
}

/** Takes a run's steps from a program, which to the step loop is only a slow decider. */
export class ClientPilot implements Pilot {
  /** Notified when an errand comes or ends. */
  readonly changes = new Changes()
  /** The page as the step loop last saw it. */
  observation: Observation | undefined
  readonly #options: ClientPilotOptions
  #errands: Errand[] = []
  /** The step loop has this one's choice. */
  #taken: Errand | undefined
  #picturedStep = -1

  constructor(options: ClientPilotOptions) {
    this.#options = options
  }

  get taken(): Errand | undefined {
    return this.#taken
  }

  add(errand: Errand): void {
    this.#errands.push(errand)
    this.changes.notify()
  }

  /** Ends those of the errands that `which` picks. */
  end(outcome: Outcome, which: (errand: Errand) => boolean): void {
    for (const errand of this.#errands.filter(which)) errand.outcome = outcome
    this.#errands = this.#errands.filter((errand) => !errand.outcome)
    if (this.#taken?.outcome) this.#taken = undefined
    this.changes.notify()
  }

  async next(turn: Turn, observation: Observation): Promise<Choice | RunState | typeof LOOK_AGAIN> {
    const { idleMs, journal, record, pictures } = this.#options
    this.observation = observation
    // A step that failed is answered here, with the page as it left it.
    this.changes.notify()
    if (record.count !== this.#picturedStep) pictures.takeBeside(turn, (this.#picturedStep = record.count))
    const observedAt = turn.tab.url
    for (;;) {
      await this.changes.until(() => this.#errands.length > 0, { signal: turn.signal, timeoutMs: idleMs })
      const [errand] = this.#errands
      if (!errand) {
        journal.append({ type: 'notice', text: 'Nothing more was asked for, so the browser was closed.' })
        return succeeded(null)
      }
      if (errand.wantsObservation || turn.tab.url !== observedAt) {
        errand.wantsObservation = false
        return LOOK_AGAIN
      }
      if (errand.redraws) await pictures.settled()
      await errand.look?.(turn)
      if (errand.choice && !errand.outcome) {
        this.#taken = errand
        return errand.choice
      }
      this.end({ status: 'done', report: '' }, (each) => each === errand)
    }
  }

  hear(_turn: Turn, result: Result): RunState | undefined {
    const isFailure = 'error' in result
    if (result.status !== 'handed_over') this.observation = isFailure ? undefined : result.after
    const last = this.#options.record.history.findLast((entry) => entry.kind === 'step')
    this.#endTaken({ status: isFailure ? 'failed' : 'done', report: last?.report ?? '' })
    if (result.status !== 'handed_over') return undefined
    const { handover } = result
    if (handover.to === 'person') return { phase: 'needs_person', reason: handover.reason }
    return handover.to === 'success' ? succeeded(handover.result) : failed(handover.reason)
  }

  noteCutShort(): void {
    this.observation = undefined
    this.#endTaken({ status: 'failed', report: CUT_SHORT.report })
  }

  noteOperator(did: 'message' | 'takeover'): void {
    if (did !== 'takeover') return
    this.observation = undefined
    this.end(OVERTAKEN, ({ choice }) => choice !== undefined)
  }

  noteSettled(happened: boolean): void {
    this.#endTaken({
      status: happened ? 'done' : 'failed',
      report: `The operator says that it ${happened ? 'went' : 'did not go'} through.`,
    })
  }

  noteLapse(): void {
    this.#endTaken(OVERTAKEN)
  }

  #endTaken(outcome: Outcome): void {
    this.end(outcome, (errand) => errand === this.#taken)
  }
}
