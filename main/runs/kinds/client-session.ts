import type { CustomActions } from '#main/actions/custom/custom-actions'
import { parseAction } from '#main/actions/parse'
import { untilShown } from '#main/browser/locate'
import { ConsoleErrors } from '#main/browser/tabs/console-errors'
import type { Turn } from '#main/browser/turn'
import type { Redactor } from '#main/secrets/redactor'
import type { SessionAnswer } from '#shared/commands/sessions'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { Action } from '#shared/model/actions'
import { type RunState, statusOf } from '#shared/model/runs'
import type { Run } from '../core/run.ts'
import type { ClientPilot, Errand, Outcome } from './client-pilot.ts'

export interface Patience {
  /** Counts only while the run waits for the person. Null has no end. */
  waitMs: number | null
  /** Counts only while it does not. The request then fails, and a step is cut short. */
  timeoutMs?: number
  /** How long a step's selector has to appear, on top of `timeoutMs`. */
  selectorMs?: number
  /** The request is withdrawn when this aborts. */
  signal: AbortSignal
}

const WITHDRAWN: Outcome = { status: 'failed', report: 'Nothing was done: the request was withdrawn.' }

function whyItWaits(state: RunState): string {
  if (state.phase === 'needs_approval') return `The operator is asked to approve: ${state.sentence}. ${state.reason}`
  if (state.phase === 'needs_person') return `It waits for the person: ${state.reason}`
  return state.phase === 'paused' ? 'The operator has paused this session.' : 'The person is driving.'
}

/** A program's side of a run whose steps it takes: each request, its wait for the person, and its answer. */
export class ClientSession {
  readonly consoleErrors: ConsoleErrors
  readonly redactor: Redactor
  readonly #run: Run
  readonly #pilot: ClientPilot
  readonly #customActions: CustomActions
  /** Those that were answered with `waiting`, and whose end is still to be told. */
  #untold: Errand[] = []
  #eventsTold = 0

  constructor(run: Run, pilot: ClientPilot, customActions: CustomActions, redactor: Redactor) {
    this.consoleErrors = new ConsoleErrors(redactor)
    this.redactor = redactor
    this.#customActions = customActions
    this.#run = run
    this.#pilot = pilot
  }

  noteState(): void {
    this.#pilot.changes.notify()
  }

  async act(action: Action, reasoning: string, patience: Patience): Promise<SessionAnswer> {
    const parsed = parseAction(action, this.#customActions.all)
    const errand: Errand = { choice: { parsed, reasoning, progress: 0 } }
    const { selector } = parsed.target
    const { selectorMs } = patience
    let { timeoutMs } = patience
    if (selector !== undefined && selectorMs) {
      timeoutMs &&= timeoutMs + selectorMs
      errand.look = (turn) => {
        const deadline = performance.now() + selectorMs
        return untilShown(turn, selector, () => !errand.outcome && performance.now() < deadline)
      }
    }
    const { state } = this.#run
    // To act is to do without the person, who may well never come.
    const isResuming = state.phase === 'needs_person' && !state.cause
    if (isResuming) void this.#run.resume().catch(() => {})
    return this.#answer(errand, await this.#serve(errand, { ...patience, timeoutMs }, isResuming))
  }

  async observe(patience: Patience): Promise<SessionAnswer> {
    const errand = { wantsObservation: true }
    return this.#answer(errand, await this.#serve(errand, patience))
  }

  /** Reads the page in its turn. Rejects if the person keeps the run waiting for too long. */
  async look<Seen>(read: (turn: Turn) => Promise<Seen>, patience: Patience, redraws = false): Promise<Seen> {
    let seen: Promise<Seen> | undefined
    async function look(turn: Turn): Promise<void> {
      await (seen = read(turn)).catch(() => {})
      turn.signal.throwIfAborted()
    }
    const outcome = await this.#serve({ look, redraws }, patience)
    if (outcome?.status !== 'done' || !seen)
      throw new WheelhouseError('failed', outcome?.report ?? whyItWaits(this.#run.state))
    return seen.catch((error: unknown) => {
      throw new WheelhouseError('failed', messageOf(error), { cause: error })
    })
  }

  async withdraw(which: (errand: Errand) => boolean = () => true): Promise<void> {
    const pilot = this.#pilot
    const { taken } = pilot
    pilot.end(WITHDRAWN, (errand) => errand !== taken && which(errand))
    if (!taken || !which(taken)) return
    // Until the step loop has asked the policy, nobody knows whether it will reach the page.
    await pilot.changes.until(() => taken.outcome !== undefined || this.#run.state.phase !== 'running')
    await this.#run.withdrawStep(() => pilot.end(WITHDRAWN, (errand) => errand === taken)).catch(() => {})
  }

  #giveUp(errand: Errand, timeoutMs: number): Outcome {
    const isBegun = this.#pilot.taken === errand
    const fate = isBegun ? 'The step was cut short, and may have taken effect.' : 'The page is busy or does not answer.'
    const outcome = errand.outcome ?? { status: 'failed', report: `Timed out after ${timeoutMs} ms. ${fate}` }
    this.#pilot.end(outcome, (each) => each === errand)
    if (isBegun) this.#run.abandonStep().catch(() => {})
    return outcome
  }

  /** Undefined when the person kept it waiting for too long. */
  async #serve(
    errand: Errand,
    { waitMs, timeoutMs, signal }: Patience,
    isResuming = false,
  ): Promise<Outcome | undefined> {
    const pilot = this.#pilot
    const run = this.#run
    const resumedFrom = isResuming ? run.state : undefined
    const isHeld = (): boolean => statusOf(run.state) === 'waiting' && run.state !== resumedFrom
    const isOver = (): boolean =>
      run.state.phase === 'finished' || (errand.outcome !== undefined && (pilot.observation !== undefined || isHeld()))
    pilot.add(errand)
    try {
      while (!isOver()) {
        const isInTime = await pilot.changes.until(() => isOver() || isHeld(), { signal, timeoutMs })
        if (!isInTime && timeoutMs) return this.#giveUp(errand, timeoutMs)
        if (!(await pilot.changes.until(() => isOver() || !isHeld(), { signal, timeoutMs: waitMs ?? undefined }))) break
      }
    } catch (error) {
      await this.withdraw((each) => each === errand)
      throw error
    }
    const { state } = run
    if (errand.outcome) return errand.outcome
    if (state.phase === 'finished')
      throw new WheelhouseError(state.errorKind ?? 'failed', state.error ?? 'The browser has been closed.')
    if (pilot.taken === errand) this.#untold.push(errand)
    else pilot.end(WITHDRAWN, (each) => each === errand)
    return undefined
  }

  #answer(errand: Errand, outcome: Outcome | undefined): SessionAnswer {
    const { state } = this.#run
    const { observation } = this.#pilot
    const fate = errand.outcome ? 'Nothing was done.' : 'The step is pending, so do not send it again.'
    const waiting = { status: 'waiting', report: `${whyItWaits(state)}${errand.choice ? ` ${fate}` : ''}` } as const
    const isShown = outcome && observation && state.phase !== 'takeover'
    return {
      ...(outcome ?? waiting),
      news: this.#takeNews(),
      page: isShown ? { url: observation.url, title: observation.title, observation: observation.text } : null,
    }
  }

  #takeNews(): string[] {
    const { events } = this.#run.journal
    const happenings = events.slice(this.#eventsTold).flatMap((event) => {
      if (event.type === 'message') return `The operator says: ${event.text}`
      if (event.type === 'download') return `Downloaded: ${event.download.path}`
      return event.type === 'handed_back' ? 'The person took control, and has handed back.' : []
    })
    const endings = this.#untold.flatMap(({ outcome }) =>
      outcome
        ? `The step that waited for approval ${outcome.status === 'done' ? 'is done' : 'failed'}. ${outcome.report}`
        : [],
    )
    this.#eventsTold = events.length
    this.#untold = this.#untold.filter(({ outcome }) => !outcome)
    return [...happenings, ...endings]
  }
}
