import { randomUUID } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Vault } from '#main/accounts/vault/vault'
import { Changes } from '#main/base/changes'
import { digestOf } from '#main/base/digest'
import type { Log } from '#main/base/store/log'
import type { Host } from '#main/host'
import { Redactor } from '#main/secrets/redactor'
import { WheelhouseError } from '#shared/errors'
import type { Alert, AlertEvent, Destination } from '#shared/model/alerts'
import { explain } from '#shared/text/explain'
import { Attachments, type Result } from './attachments.ts'
import { Calm, type Outgoing, QUIET_HOURS, type Source } from './calm.ts'
import type { Channels } from './channels/channel.ts'
import { Destinations } from './destinations.ts'
import { Ledger, type Reach } from './ledger.ts'
import { Outbox, type Results } from './outbox.ts'
import { type Hide, hiding, safeLine, safeText } from './safe-text.ts'

/** The longest that a gathered message waits for more. */
const GATHER_MS = 5 * 60_000
const MOST_RECENT = 200
const KEEPS_QUIET = `If this happens again within ${QUIET_HOURS} hours, you are not alerted. You will hear when it works again.`

/** Something to tell. */
export interface Occasion {
  event: AlertEvent
  title: string
  text: string
  runId?: string
  routineId?: string
  /** The routine's name. */
  routine?: string
  approvalId?: string
  waitsUntil?: string
  /** What is raised again under the same key is not told again, also after a restart. A question needs one. */
  key?: string
  /** The default is everywhere. */
  reach?: Reach
  /** Of one subject's failures only the first is told, until it has `finished`. The default is the routine. */
  subject?: string | null
  triggerId?: string
  /** A change may have gone through. The first such trouble is told, whatever other trouble came before. */
  isInDoubt?: boolean
  /** What a run that has failed had told. The next run is likely to tell it again, which is then left out. */
  told?: string[]
  /** A flood of notices in one group is gathered, until `endGroup`. */
  group?: string
  results?: () => Promise<Result[]>
  /** That of the run, which knows more than the engine's. */
  redactor?: Redactor
}

export interface AlertsServices {
  host: Host
  vault: Vault
  redactor: Redactor
  log: Log
  channels: Channels
  /** They open the engine, and no alert may hold them. */
  keys: string[]
}

const TEST: Occasion = {
  event: 'notice',
  title: 'A test from Wheelhouse',
  text: 'This is a test. Alerts from Wheelhouse will arrive here.',
}

const isQuestion = (event: AlertEvent): boolean => event === 'needs_person' || event === 'needs_approval'
const sourceOf = ({ routineId, subject = routineId, triggerId }: Occasion): Source | undefined =>
  subject ? { subject, triggerId } : undefined

/** The one way to tell you something: on the desktop, in the log of `serve`, and at your destinations. */
export class Alerts {
  readonly destinations: Destinations
  readonly #host: Host
  readonly #redactor: Redactor
  readonly #ledger: Ledger
  readonly #calm: Calm
  readonly #outbox: Outbox
  /** By key. After a restart a question is sent only once it has been raised again. */
  readonly #openQuestions = new Map<string, Occasion>()
  readonly #groups = new Map<string, { results?: Results; timer?: NodeJS.Timeout }>()
  readonly #recent: Alert[] = []
  readonly #news = new Changes()

  private constructor(services: AlertsServices, folder: string, destinations: Destinations, ledger: Ledger) {
    this.destinations = destinations
    this.#host = services.host
    this.#redactor = new Redactor(services.redactor)
    for (const key of services.keys) this.#redactor.add(key)
    this.#ledger = ledger
    this.#calm = new Calm(ledger)
    this.#outbox = new Outbox({
      ...services,
      ledger,
      destinations,
      attachments: new Attachments(join(folder, 'files'), services.host),
      hide: hiding(this.#redactor),
      isOpen: (question) => this.#openQuestions.has(question),
      onProblem: (name, text) =>
        void this.raise({ event: 'notice', title: `Alerts do not reach "${name}"`, text, reach: 'desktop' }),
    })
    destinations.changes.listen(() => {
      this.#outbox.retryNow()
      ledger.changes.notify()
    })
  }

  /** It sends nothing until `start`, or until something is raised. */
  static async open(services: AlertsServices): Promise<Alerts> {
    const { host, vault, log } = services
    const folder = join(host.dataFolder, 'alerts')
    await mkdir(folder, { recursive: true, mode: 0o700 })
    const opened = await Promise.all([Destinations.open(host.dataFolder, vault), Ledger.open(folder, log)])
    return new Alerts(services, folder, ...opened)
  }

  /** Sends what an earlier start has left. */
  start(): void {
    for (const group of this.#calm.groups) this.endGroup(group)
    this.#outbox.wake()
    void this.destinations.sealSecrets()
  }

  /** What waited for the vault can go now. */
  async onUnlocked(): Promise<void> {
    await this.destinations.sealSecrets()
    if (this.#outbox.isAwake) this.#outbox.retryNow()
  }

  /** Resolves once the alert is stored, and never rejects. */
  async raise(occasion: Occasion): Promise<void> {
    const { event, key, group, reach = 'everywhere' } = occasion
    const question = isQuestion(event) ? key : undefined
    if (question) this.#openQuestions.set(question, occasion)
    if (this.#isWorthTelling(occasion)) {
      const hide = this.#hidingFor(occasion)
      const outgoing = { alert: alertOf(occasion, hide), reach }
      const results = occasion.results && { read: occasion.results, hide }
      if (group && event === 'notice') this.#gather(group, outgoing, results)
      else {
        if (group) this.#release(group)
        this.#tell(outgoing, { question, results })
      }
    }
    await this.#commit()
  }

  /** Raises it only if its subject has been in trouble. */
  recover(recovery: Occasion): void {
    const source = sourceOf(recovery)
    if (source && this.#calm.isTroubled(source)) void this.raise(recovery)
    else this.#outbox.wake()
  }

  /** The question of this key is over. Where it has not been sent yet, it is not sent. */
  withdraw(key: string): void {
    if (!this.#openQuestions.delete(key)) return
    this.#outbox.withdraw(key)
    void this.#ledger.save()
  }

  /**
   * Nobody has answered the question of this key in time, and `ending` says what came of that. Its subject's next questions
   * are not told for a while, and nor are their endings.
   */
  lapse(key: string, ending: Occasion): void {
    const question = this.#openQuestions.get(key) ?? ending
    const source = sourceOf(question)
    const isKnown = source && this.#calm.isKnown({ ...source, event: question.event, isInDoubt: question.isInDoubt })
    this.withdraw(key)
    this.#noteTrouble({ ...question, told: ending.told })
    const text = source ? `${ending.text}\n\n${KEEPS_QUIET}` : ending.text
    void (isKnown ? this.#commit() : this.raise({ ...ending, text, subject: null }))
  }

  /** Tells what the group has gathered. */
  endGroup(group: string): void {
    const hasGathered = this.#calm.groups.includes(group)
    this.#release(group)
    this.#calm.forget(group)
    this.#groups.delete(group)
    if (hasGathered) void this.#commit()
  }

  /** Rejects with what to change, if the destination does not take a test alert. */
  test(name: string): Promise<void> {
    return this.#outbox.test(this.destinations.named(name).id, alertOf(TEST, String))
  }

  /** The same, with settings that are not saved yet. */
  async testSettings(name: string | undefined, settings: Record<string, unknown>): Promise<void> {
    await this.#outbox.send(await this.destinations.draft(name, settings), alertOf(TEST, String), { isTest: true })
  }

  testDesktop(): void {
    this.#host.notify({ title: TEST.title, body: TEST.text })
  }

  describe(name: string): Destination {
    return this.#outbox.stateOf(this.destinations.named(name))
  }

  list(): Destination[] {
    const { damage } = this.destinations
    if (damage) throw new WheelhouseError('failed', damage)
    return this.destinations.list().map((each) => this.#outbox.stateOf(each))
  }

  watchList(signal: AbortSignal): AsyncIterable<Destination[]> {
    return this.#ledger.changes.follow(() => this.list(), signal, isDeepStrictEqual)
  }

  /** The alerts since the engine started, and then each new one. */
  async *follow(signal: AbortSignal): AsyncGenerator<Alert, void> {
    let last: Alert | undefined
    const next = (): Alert | undefined => this.#recent[last ? this.#recent.indexOf(last) + 1 : 0]
    while (await this.#news.until(() => next() !== undefined, { signal }).catch(() => false)) {
      last = next()
      if (last) yield last
    }
  }

  async close(): Promise<void> {
    for (const group of [...this.#groups.keys(), ...this.#calm.groups]) this.endGroup(group)
    await this.destinations.close()
    await this.#outbox.close()
    await this.#ledger.close()
  }

  #hidingFor({ redactor }: Occasion): Hide {
    return redactor ? hiding(redactor, this.#redactor) : hiding(this.#redactor)
  }

  /** It notes the occasion as told. */
  #isWorthTelling(occasion: Occasion): boolean {
    const { event, key, text, isInDoubt } = occasion
    const source = sourceOf(occasion)
    if (key && !this.#calm.isNews(key)) return false
    if (!source) return true
    const digest = event === 'notice' ? this.#digestOf(text, occasion) : undefined
    const isKnown = this.#calm.isKnown({ ...source, event, digest, isInDoubt })
    if (event === 'failed') this.#noteTrouble(occasion)
    if (event === 'finished') this.#calm.noteRecovery(source)
    return !isKnown
  }

  #noteTrouble(occasion: Occasion): void {
    const { event, isInDoubt, told = [] } = occasion
    const source = sourceOf(occasion)
    if (!source) return
    this.#calm.noteTrouble({ ...source, event, isInDoubt })
    for (const text of told.slice(0, MOST_RECENT))
      this.#calm.noteTrouble({ ...source, event: 'notice', digest: this.#digestOf(text, occasion) })
  }

  #digestOf(text: string, occasion: Occasion): string {
    return digestOf(this.#hidingFor(occasion)(text))
  }

  #gather(group: string, message: Outgoing, results?: Results): void {
    const state = this.#groups.get(group) ?? {}
    this.#groups.set(group, Object.assign(state, { results }))
    for (const outgoing of this.#calm.gather(group, message)) this.#tell(outgoing, { results })
    state.timer ??= setTimeout(() => {
      this.#release(group)
      void this.#commit()
    }, GATHER_MS).unref()
  }

  #release(group: string): void {
    const state = this.#groups.get(group) ?? {}
    clearTimeout(state.timer)
    state.timer = undefined
    for (const outgoing of this.#calm.release(group)) this.#tell(outgoing, { results: state.results })
  }

  #tell({ alert, reach }: Outgoing, extras: { question?: string; results?: Results }): void {
    const { title, text: body, runId, routineId } = alert
    if (reach !== 'desktop') this.#outbox.add(alert, extras)
    if (reach !== 'destinations')
      this.#host.notify({ title, body, ...(runId ? { runId } : routineId && { routineId }) })
    this.#recent.push(alert)
    this.#recent.splice(0, this.#recent.length - MOST_RECENT)
    this.#news.notify()
  }

  #commit(): Promise<unknown> {
    this.#outbox.wake()
    return this.#ledger.save()
  }
}

function alertOf(occasion: Occasion, hide: Hide): Alert {
  const { event, title, text, runId, routineId, routine, approvalId, waitsUntil } = occasion
  return {
    id: randomUUID(),
    at: new Date().toISOString(),
    event,
    runId: runId ?? null,
    routineId: routineId ?? null,
    routine: routine === undefined ? null : safeLine(routine, hide),
    title: safeLine(title, hide),
    text: event === 'failed' || event === 'needs_person' ? explain(safeText(text, hide)) : safeText(text, hide),
    approvalId,
    waitsUntil,
    files: [],
  }
}
