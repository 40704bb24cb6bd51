import type { Log } from '#main/base/store/log'
import { messageOf } from '#shared/errors'
import type { Alert, Destination } from '#shared/model/alerts'
import type { Attachments, Result } from './attachments.ts'
import { type Channel, type Channels, type OpenDestination, SendFailure } from './channels/channel.ts'
import { Courier } from './courier.ts'
import type { Destinations, StoredDestination } from './destinations.ts'
import type { Ledger, Line, Waiting } from './ledger.ts'
import { type Hide, hidingSecretsOf, safeText } from './safe-text.ts'

const MOST_WAITING = 500
const LONGEST_WAIT_MS = 7 * 24 * 60 * 60_000
const SEND_TIMEOUT_MS = 30_000
/** When the engine closes, attempts begin for this long, and are cut off at the second time. */
const LAST_ATTEMPT_MS = 4000
const CUT_OFF_MS = 10_000

const CUT_OFF = 'Wheelhouse closed while it was sending an alert, which may not have arrived.'

export interface OutboxOptions {
  ledger: Ledger
  destinations: Destinations
  attachments: Attachments
  channels: Channels
  log: Log
  hide: Hide
  /** Whether the question of this key still waits for its answer. */
  isOpen: (question: string) => boolean
  onProblem: (name: string, problem: string) => void
}

/** Read only if a destination wants them. */
export interface Results {
  read: () => Promise<Result[]>
  hide: Hide
}

/** The alerts that wait to be sent. Each destination has a courier of its own, so none holds up another. */
export class Outbox {
  readonly #options: OutboxOptions
  readonly #data: Ledger['data']
  readonly #couriers = new Map<string, Courier>()
  /** By the alert's id. */
  readonly #copying = new Map<string, Promise<unknown>>()
  readonly #cutOff = new AbortController()
  #isClosing = false

  constructor(options: OutboxOptions) {
    this.#options = options
    this.#data = options.ledger.data
    for (const [id, line] of Object.entries(this.#data.lines)) {
      const waiting = this.#data.outbox.find(({ alert }) => alert.id === line.sending)
      line.sending = undefined
      if (!waiting) continue
      this.#finish(waiting, id)
      line.problem = { text: CUT_OFF, since: new Date().toISOString() }
    }
  }

  /** Whether it has begun to send. */
  get isAwake(): boolean {
    return this.#couriers.size > 0
  }

  stateOf({ id, name, shown, sealed }: StoredDestination): Destination {
    const { lastSentAt, problem } = this.#lineOf(id)
    const waiting = this.#waitingFor(id).length
    return { name, settings: shown, isUnprotected: sealed === null, waiting, lastSentAt, problem }
  }

  /** Queues it for every destination. The caller saves the ledger. */
  add(alert: Alert, { question, results }: { question?: string; results?: Results }): void {
    const all = this.#options.destinations.list()
    if (all.length === 0) return
    const waiting: Waiting = { alert, question, to: all.map(({ id }) => id) }
    this.#data.outbox.push(waiting)
    if (results && all.some(({ shown }) => 'attachesResults' in shown && shown.attachesResults))
      this.#copying.set(alert.id, this.#attach(waiting, results))
  }

  withdraw(question: string): void {
    this.#data.outbox = this.#data.outbox.filter((each) => each.question !== question)
  }

  /** Sends what waits. */
  wake(): void {
    this.#tidy()
    for (const courier of this.#allCouriers()) courier.wake()
  }

  /** Likewise, and without the pause that follows a failure. */
  retryNow(): void {
    this.#tidy()
    for (const courier of this.#allCouriers()) courier.retryNow()
  }

  /** Sends one alert at once, past those that wait. */
  async test(id: string, alert: Alert): Promise<void> {
    const line = this.#lineOf(id)
    try {
      await this.send(await this.#options.destinations.open(id), alert, { isTest: true })
      Object.assign(line, { lastSentAt: alert.at, problem: null, isProblemTold: false, notBefore: undefined })
      this.retryNow()
    } catch (error) {
      line.problem = { text: messageOf(error), since: line.problem?.since ?? alert.at }
      throw error
    } finally {
      await this.#options.ledger.save()
    }
  }

  /** One attempt, of which nothing is stored. */
  async send(destination: OpenDestination, alert: Alert, { isTest = false } = {}): Promise<void> {
    const { channels, hide } = this.#options
    const channel = channels[destination.kind] as Channel<OpenDestination>
    // Node 20 collects an `AbortSignal.timeout` that only `AbortSignal.any` refers to, and it then never fires.
    const timeUp = new AbortController()
    const timer = setTimeout(() => timeUp.abort(), SEND_TIMEOUT_MS)
    const signal = AbortSignal.any([this.#cutOff.signal, timeUp.signal])
    try {
      // A secret may have become known while the alert waited.
      const safe = { ...alert, title: hide(alert.title), text: hide(alert.text) }
      await (isTest && channel.test ? channel.test(destination, safe, signal) : channel.send(destination, safe, signal))
    } catch (error) {
      const failure = error instanceof SendFailure ? error : new SendFailure('unknown', messageOf(error))
      throw new SendFailure(failure.outcome, safeText(hide(failure.message), hidingSecretsOf(destination)), failure)
    } finally {
      clearTimeout(timer)
    }
  }

  /** Sends what it can in a few seconds. The rest waits for the next start. */
  async close(): Promise<void> {
    this.#isClosing = true
    const timer = setTimeout(() => this.#cutOff.abort(), CUT_OFF_MS)
    const deadline = Date.now() + LAST_ATTEMPT_MS
    await Promise.all([...this.#couriers.values()].map((courier) => courier.finishBy(deadline)))
    await Promise.all(this.#copying.values())
    clearTimeout(timer)
    this.#cutOff.abort()
    await this.#sweep()
  }

  #lineOf(id: string): Line {
    return (this.#data.lines[id] ??= { lastSentAt: null, problem: null })
  }

  #waitingFor(id: string): Waiting[] {
    const oldest = new Date(Date.now() - LONGEST_WAIT_MS).toISOString()
    return this.#data.outbox.filter(
      ({ to, question, alert }) =>
        to.includes(id) && alert.at > oldest && (question === undefined || this.#options.isOpen(question)),
    )
  }

  #allCouriers(): Courier[] {
    const { ledger, destinations, onProblem } = this.#options
    if (this.#isClosing) return []
    return destinations.list().map(({ id, name }) => {
      const courier =
        this.#couriers.get(id) ??
        new Courier({
          ledger,
          line: this.#lineOf(id),
          next: () => this.#waitingFor(id)[0],
          ready: ({ alert }) => this.#copying.get(alert.id),
          open: () => destinations.open(id),
          send: (destination, alert) => this.send(destination, alert),
          finish: (waiting) => this.#finish(waiting, id),
          tell: (problem) => onProblem(name, problem),
        })
      this.#couriers.set(id, courier)
      return courier
    })
  }

  /** Rejects only with a `SendFailure`, whose message holds no secret. */
  async #attach(waiting: Waiting, { read, hide }: Results): Promise<void> {
    const { ledger, attachments, log } = this.#options
    const { id } = waiting.alert
    try {
      const { files, leftOut } = await attachments.copy(id, await read(), hide, this.#cutOff.signal)
      Object.assign(waiting, { alert: { ...waiting.alert, files }, leftOut })
    } catch (error) {
      log.warn({ err: error }, 'The results could not be attached to an alert')
      waiting.leftOut = 'The results could not be attached.'
    }
    await ledger.save()
    this.#copying.delete(id)
  }

  #finish(waiting: Waiting, destinationId: string): void {
    waiting.to = waiting.to.filter((id) => id !== destinationId)
    this.#data.outbox = this.#data.outbox.filter(({ to }) => to.length > 0)
    if (waiting.to.length === 0 && waiting.alert.files.length > 0) void this.#sweep()
  }

  /** Drops what is too old or too much, and what was for a destination that is gone. */
  #tidy(): void {
    const { destinations, log } = this.#options
    if (destinations.damage) return
    const isListed = (id: string): boolean => destinations.list().some((each) => each.id === id)
    for (const id of Object.keys(this.#data.lines)) if (!isListed(id)) delete this.#data.lines[id]
    for (const waiting of this.#data.outbox) waiting.to = waiting.to.filter(isListed)
    const wanted = this.#data.outbox.filter(({ to }) => to.length > 0)
    const kept = wanted.filter(({ alert }) => Date.now() - Date.parse(alert.at) < LONGEST_WAIT_MS).slice(-MOST_WAITING)
    if (kept.length < wanted.length) log.warn({ count: wanted.length - kept.length }, 'Alerts were given up unsent')
    if (kept.length === this.#data.outbox.length) return
    this.#data.outbox = kept
    void this.#sweep()
  }

  #sweep(): Promise<void> {
    const isNeeded = (id: string): boolean => this.#data.outbox.some(({ alert }) => alert.id === id)
    return this.#options.attachments.sweep(isNeeded).catch(() => {})
  }
}
