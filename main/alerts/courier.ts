import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '#shared/errors'
import type { Alert } from '#shared/model/alerts'
import { type OpenDestination, SendFailure } from './channels/channel.ts'
import { deadlineInWords } from './deadline.ts'
import type { Ledger, Line, Waiting } from './ledger.ts'

const SHORTEST_PAUSE_MS = 1000
const LONGEST_PAUSE_MS = 15 * 60_000
const LONGEST_RETRY_AFTER_MS = 24 * 60 * 60_000
/** The pause is this share of the time for which it has been failing, so it grows, and yet a short outage ends soon. */
const PAUSE_SHARE = 0.25
/** Fewer are a hiccup, which only the list shows. */
const FAILURES_TO_TELL = 3

const NEEDS_DESK = 'This needs you at the computer, and cannot be answered from here.'
const APPROVE_AT_DESK = 'Open Wheelhouse to see the change, and to approve or reject it.'

export interface CourierOptions {
  ledger: Ledger
  line: Line
  /** The oldest alert that waits for this destination. */
  next: () => Waiting | undefined
  /** Resolves when the alert's files have been copied. */
  ready: (waiting: Waiting) => Promise<unknown> | undefined
  open: () => Promise<OpenDestination>
  send: (destination: OpenDestination, alert: Alert) => Promise<void>
  /** The destination needs this alert no more. */
  finish: (waiting: Waiting) => void
  tell: (problem: string) => void
}

/** Takes the waiting alerts to one destination, in order, and each at most once. */
export class Courier {
  readonly #options: CourierOptions
  #round: Promise<void> | undefined
  #pause = new AbortController()
  #failures = { count: 0, since: 0 }
  #nextTry = 0
  /** No attempt begins after this. */
  #deadline = Infinity

  constructor(options: CourierOptions) {
    this.#options = options
  }

  /** Starts on what waits, unless it is at it already. */
  wake(): void {
    this.#round ??= this.#deliverAll()
  }

  /** Ends the pause between two attempts, since what was wrong may have been put right. */
  retryNow(): void {
    this.#nextTry = 0
    this.#pause.abort()
    this.wake()
  }

  /** Resolves when it has nothing left that it can begin by then. */
  async finishBy(deadline: number): Promise<void> {
    this.#deadline = deadline
    this.#pause.abort()
    await this.#round
  }

  async #deliverAll(): Promise<void> {
    const { line, next } = this.#options
    // Lets `wake` note the round before it can end.
    await Promise.resolve()
    for (let waiting = next(); waiting; waiting = next()) {
      const due = Math.max(this.#nextTry, line.notBefore ?? 0, Date.now())
      if (due > this.#deadline) break
      this.#pause = new AbortController()
      if (due > Date.now()) await sleep(due - Date.now(), null, { signal: this.#pause.signal }).catch(() => {})
      else await this.#attempt(waiting)
    }
    this.#round = undefined
  }

  async #attempt(waiting: Waiting): Promise<void> {
    const { ledger, line, next, ready, open, send, finish } = this.#options
    try {
      await ready(waiting)
      const destination = await open()
      line.sending = waiting.alert.id
      if (!(await ledger.save())) throw new Error('Alerts cannot be saved, and so are not sent. The disk may be full.')
      // It may be a question that has been answered meanwhile.
      if (next() !== waiting) return
      await send(destination, asSentTo(destination, waiting))
      finish(waiting)
      Object.assign(line, { lastSentAt: new Date().toISOString(), problem: null, isProblemTold: false })
      this.#failures.count = 0
    } catch (error) {
      const failure = error instanceof SendFailure ? error : new SendFailure('not_taken', messageOf(error))
      if (failure.outcome !== 'not_taken') finish(waiting)
      this.#noteFailure(failure)
    } finally {
      line.sending = undefined
      await ledger.save()
    }
  }

  #noteFailure({ outcome, message, retryAfterMs, isLasting }: SendFailure): void {
    const { line, tell } = this.#options
    const now = Date.now()
    if (this.#failures.count++ === 0) this.#failures.since = now
    const pauseMs = Math.min(Math.max((now - this.#failures.since) * PAUSE_SHARE, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS)
    const waitsForYou = isLasting && this.#failures.count >= FAILURES_TO_TELL
    this.#nextTry = outcome === 'not_taken' ? now + (waitsForYou ? LONGEST_PAUSE_MS : pauseMs) : 0
    line.notBefore = retryAfterMs === undefined ? undefined : now + Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS)
    line.problem = { text: message, since: line.problem?.since ?? new Date(now).toISOString() }
    if (line.isProblemTold || (outcome !== 'refused' && this.#failures.count < FAILURES_TO_TELL)) return
    line.isProblemTold = true
    tell(message)
  }
}

function asSentTo(destination: OpenDestination, { alert, leftOut }: Waiting): Alert {
  const hasFiles = 'attachesResults' in destination && destination.attachesResults
  const remarks = [
    alert.event === 'needs_person' && NEEDS_DESK,
    // A phone is told how to answer by its channel.
    alert.event === 'needs_approval' && destination.kind !== 'ntfy' && APPROVE_AT_DESK,
    alert.waitsUntil && `If nobody answers by ${deadlineInWords(alert.waitsUntil)}, the run stops.`,
    hasFiles && leftOut,
  ].filter(Boolean)
  return { ...alert, text: [alert.text, ...remarks].join('\n\n'), files: hasFiles ? alert.files : [] }
}
