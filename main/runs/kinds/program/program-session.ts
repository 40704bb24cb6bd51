import type { CustomActions } from '#main/actions/custom/custom-actions'
import { parseAction } from '#main/actions/parse'
import { untilShown } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import type { SessionReply } from '#shared/commands/sessions'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { Action } from '#shared/model/actions'
import { type RunState, statusOf } from '#shared/model/runs'
import { changesOf } from '#shared/model/runs/events'
import type { Write, WriteOutcome } from '#shared/model/runs/writes'
import type { Journal } from '../../core/journal.ts'
import type { ProgramPilot, ProgramRequest, Reply } from './program-pilot.ts'

export interface Deadlines {
  /** Counts only while the run waits for the person. Null has no end. */
  waitMs: number | null
  /** Counts only while it does not. The request then fails, and a step is cut short. */
  timeoutMs?: number
  /** How long a step's selector has to appear, on top of `timeoutMs`. */
  selectorMs?: number
  /** The request is withdrawn when this aborts. */
  signal: AbortSignal
}

const WITHDRAWN: Reply = { status: 'failed', report: 'Nothing was done: the request was withdrawn.' }

function whyItWaits(state: RunState): string {
  if (state.phase === 'needs_approval') return `The operator is asked to approve: ${state.sentence}. ${state.reason}`
  if (state.phase === 'needs_person') return `It waits for the person: ${state.reason}`
  return state.phase === 'paused' ? 'The operator has paused this session.' : 'The person is driving.'
}

/** What a session needs of its run. */
export interface SessionRun {
  readonly state: RunState
  readonly journal: Journal
  resume(): Promise<void>
  /** Takes back the step that waits for approval, if one does, and then calls `onWithdrawn`. */
  withdrawStep(onWithdrawn: () => void): Promise<void>
  /** Cuts the step short, as Pause would, and drives on. */
  abandonStep(): Promise<void>
}

/** A program's side of a run whose steps it takes: each request, its wait for the person, and its answer. */
export class ProgramSession {
  readonly #run: SessionRun
  readonly #pilot: ProgramPilot
  readonly #customActions: CustomActions
  /** Those that were answered with `waiting`, and whose end is still to be reported. */
  #unreported: ProgramRequest[] = []
  #eventsReported = 0
  #writesReported = new Map<number, WriteOutcome>()

  constructor(run: SessionRun, pilot: ProgramPilot, customActions: CustomActions) {
    this.#customActions = customActions
    this.#run = run
    this.#pilot = pilot
  }

  async act(action: Action, reasoning: string, deadlines: Deadlines): Promise<SessionReply> {
    const parsed = parseAction(action, this.#customActions.all)
    const request: ProgramRequest = { choice: { parsed, reasoning, progress: 0 } }
    const { selector } = parsed.target
    const { selectorMs } = deadlines
    let { timeoutMs } = deadlines
    if (selector !== undefined && selectorMs) {
      timeoutMs &&= timeoutMs + selectorMs
      request.look = (turn) => {
        const deadline = performance.now() + selectorMs
        return untilShown(turn, selector, () => !request.reply && performance.now() < deadline)
      }
    }
    const { state } = this.#run
    // A program that acts again no longer needs the person whom it had asked for.
    const isResuming = state.phase === 'needs_person' && (state.cause ?? 'browser') === 'browser'
    if (isResuming) void this.#run.resume().catch(() => {})
    return this.#answer(request, await this.#serve(request, { ...deadlines, timeoutMs }, isResuming))
  }

  async observe(deadlines: Deadlines): Promise<SessionReply> {
    const request = { wantsObservation: true }
    return this.#answer(request, await this.#serve(request, deadlines))
  }

  /** Reads the page in its turn. Rejects if the person keeps the run waiting for too long. */
  async look<Seen>(read: (turn: Turn) => Promise<Seen>, deadlines: Deadlines, redraws = false): Promise<Seen> {
    let seen: Promise<Seen> | undefined
    async function look(turn: Turn): Promise<void> {
      await (seen = read(turn)).catch(() => {})
      turn.signal.throwIfAborted()
    }
    const reply = await this.#serve({ look, redraws }, deadlines)
    if (reply?.status !== 'done' || !seen)
      throw new WheelhouseError('failed', reply?.report ?? whyItWaits(this.#run.state))
    return seen.catch((error: unknown) => {
      throw new WheelhouseError('failed', messageOf(error), { cause: error })
    })
  }

  async withdraw(which: (request: ProgramRequest) => boolean = () => true): Promise<void> {
    const pilot = this.#pilot
    const { taken } = pilot
    pilot.end(WITHDRAWN, (request) => request !== taken && which(request))
    if (!taken || !which(taken)) return
    // Until the step loop has asked the policy, nobody knows whether it will reach the page.
    await pilot.changes.until(() => taken.reply !== undefined || this.#run.state.phase !== 'running')
    await this.#run.withdrawStep(() => pilot.end(WITHDRAWN, (request) => request === taken)).catch(() => {})
  }

  #giveUp(request: ProgramRequest, timeoutMs: number): Reply {
    const isBegun = this.#pilot.taken === request
    const fate = isBegun ? 'The step was cut short, and may have taken effect.' : 'The page is busy or does not answer.'
    const reply = request.reply ?? { status: 'failed', report: `Timed out after ${timeoutMs} ms. ${fate}` }
    this.#pilot.end(reply, (each) => each === request)
    if (isBegun) this.#run.abandonStep().catch(() => {})
    return reply
  }

  /** Undefined when the person kept it waiting for too long. */
  async #serve(
    request: ProgramRequest,
    { waitMs, timeoutMs, signal }: Deadlines,
    isResuming = false,
  ): Promise<Reply | undefined> {
    const pilot = this.#pilot
    const run = this.#run
    const resumedFrom = isResuming ? run.state : undefined
    const isHeld = (): boolean => statusOf(run.state) === 'waiting' && run.state !== resumedFrom
    const isOver = (): boolean =>
      run.state.phase === 'finished' || (request.reply !== undefined && (pilot.observation !== undefined || isHeld()))
    pilot.add(request)
    try {
      while (!isOver()) {
        const isInTime = await pilot.changes.until(() => isOver() || isHeld(), { signal, timeoutMs })
        if (!isInTime && timeoutMs) return this.#giveUp(request, timeoutMs)
        if (!(await pilot.changes.until(() => isOver() || !isHeld(), { signal, timeoutMs: waitMs ?? undefined }))) break
      }
    } catch (error) {
      await this.withdraw((each) => each === request)
      throw error
    }
    const { state } = run
    if (request.reply) return request.reply
    if (state.phase === 'finished')
      throw new WheelhouseError(state.errorKind ?? 'failed', state.error ?? 'The browser has been closed.')
    if (pilot.taken === request) this.#unreported.push(request)
    else pilot.end(WITHDRAWN, (each) => each === request)
    return undefined
  }

  #answer(request: ProgramRequest, reply: Reply | undefined): SessionReply {
    const { state } = this.#run
    const { observation } = this.#pilot
    const fate = request.reply ? 'Nothing was done.' : 'The step is pending, so do not send it again.'
    const waiting = { status: 'waiting', report: `${whyItWaits(state)}${request.choice ? ` ${fate}` : ''}` } as const
    const isShown = reply && observation && state.phase !== 'takeover'
    return {
      ...(reply ?? waiting),
      // Until the hand-back, a message may hold a password that is not known to be one yet.
      news: state.phase === 'takeover' ? [] : this.#takeNews(),
      page: isShown ? { url: observation.url, title: observation.title, observation: observation.text } : null,
      writes: this.#takeWrites(),
      held: (state.phase === 'needs_approval' && state.writes) || [],
    }
  }

  /** Those whose outcome the program has not been told yet. */
  #takeWrites(): Write[] {
    const [all, before] = [changesOf(this.#run.journal.events), this.#writesReported]
    this.#writesReported = new Map(all.map(({ id, outcome }) => [id, outcome]))
    return all.filter(({ id, outcome }) => before.get(id) !== outcome)
  }

  #takeNews(): string[] {
    const { events } = this.#run.journal
    const happenings = events.slice(this.#eventsReported).flatMap((event) => {
      if (event.type === 'message') return `The operator says: ${event.text}`
      if (event.type === 'download') return `Downloaded: ${event.download.path}`
      return event.type === 'handed_back' ? 'The person took control, and has handed back.' : []
    })
    const endings = this.#unreported.flatMap(({ reply }) =>
      reply
        ? `The step that waited for approval ${reply.status === 'done' ? 'is done' : 'failed'}. ${reply.report}`
        : [],
    )
    this.#eventsReported = events.length
    this.#unreported = this.#unreported.filter(({ reply }) => !reply)
    return [...happenings, ...endings]
  }
}
