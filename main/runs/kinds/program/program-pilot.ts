import { type Choice, LOOK_AGAIN, type Pilot, type Result } from '#main/actions/pilot'
import { Changes } from '#main/base/changes'
import type { Observation } from '#main/browser/observation/observer'
import { ConsoleErrors } from '#main/browser/tabs/console-errors'
import type { Turn } from '#main/browser/turn'
import type { RunState } from '#shared/model/runs'
import { failed, succeeded } from '#shared/model/runs/endings'
import type { PilotParts } from '../../core/run-parts.ts'
import { CUT_SHORT } from '../../core/steps/step-record.ts'

export interface Reply {
  status: 'done' | 'failed'
  report: string
}

/** What a program has asked for: a step, or a look that leaves the page as it is. */
export interface ProgramRequest {
  choice?: Choice
  /** With a choice, this comes first. */
  look?: (turn: Turn) => Promise<void>
  /** It is served only after a new observation. */
  wantsObservation?: boolean
  /** Its look changes how the page is drawn, so no picture may be under way. */
  redraws?: boolean
  reply?: Reply
}

export interface ProgramPilotOptions extends PilotParts {
  idleMs: number
}

const OVERTAKEN: Reply = {
  status: 'failed',
  report: 'Nothing was done: the operator has stepped in since this was asked for. Look at the page again.',
}

/** Takes a run's steps from a program, which to the step loop is only a slow decider. */
export class ProgramPilot implements Pilot {
  /** Notified when a request comes or ends. */
  readonly changes = new Changes()
  readonly consoleErrors: ConsoleErrors
  /** The page as the step loop last saw it. */
  observation: Observation | undefined
  readonly #options: ProgramPilotOptions
  #requests: ProgramRequest[] = []
  /** The step loop has this one's choice. */
  #taken: ProgramRequest | undefined
  #picturedStep = -1

  constructor(options: ProgramPilotOptions) {
    this.#options = options
    this.consoleErrors = new ConsoleErrors(options.redactor)
  }

  get taken(): ProgramRequest | undefined {
    return this.#taken
  }

  add(request: ProgramRequest): void {
    this.#requests.push(request)
    this.changes.notify()
  }

  /** Ends those of the requests that `which` picks. */
  end(reply: Reply, which: (request: ProgramRequest) => boolean): void {
    for (const request of this.#requests.filter(which)) request.reply = reply
    this.#requests = this.#requests.filter((request) => !request.reply)
    if (this.#taken?.reply) this.#taken = undefined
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
      await this.changes.until(() => this.#requests.length > 0, { signal: turn.signal, timeoutMs: idleMs })
      const [request] = this.#requests
      if (!request) {
        journal.append({ type: 'notice', text: 'Nothing more was asked for, so the browser was closed.' })
        return succeeded(null)
      }
      if (request.wantsObservation || turn.tab.url !== observedAt) {
        request.wantsObservation = false
        return LOOK_AGAIN
      }
      if (request.redraws) await pictures.settled()
      await request.look?.(turn)
      if (request.choice && !request.reply) {
        this.#taken = request
        return request.choice
      }
      this.end({ status: 'done', report: '' }, (each) => each === request)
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

  #endTaken(reply: Reply): void {
    this.end(reply, (request) => request === this.#taken)
  }
}
