import { Blocked, Closed, Gone, Unresponsive } from './errors.ts'
import { settle, type Settled } from './settle.ts'
import type { ArgumentsOf, PageDocument, PageFunction, ResultOf } from './tabs/page-document.ts'
import type { Tab } from './tabs/tab.ts'
import type { Workspace } from './workspace.ts'

/** A page that takes longer over a call is not responding. */
export const ANSWER_MS = 15_000
const LOOK_EVERY_MS = 100

/**
 * One driver's access to a session for a piece of work. Every wait on the page goes through here, so that it ends when
 * a dialog opens, the page hangs or the driver changes.
 */
export class Turn {
  readonly workspace: Workspace
  readonly signal: AbortSignal
  /** Whether the page has been touched since it last settled. */
  isUnsettled = false
  /** Whether it has settled in this turn at all. */
  hasSettled = false
  /** While set, keys are sent in one burst, and settling waits for no frame that the page has not asked for. */
  isHurried = false

  constructor(workspace: Workspace, signal: AbortSignal) {
    this.workspace = workspace
    this.signal = signal
  }

  get tab(): Tab {
    return this.workspace.tabs.current
  }

  /** Waits for a read of the page. On abort, the read is dropped. */
  wait<Result>(work: Promise<Result>, timeoutMs = ANSWER_MS): Promise<Result> {
    return this.#race(work, timeoutMs, this.signal)
  }

  /** Sends input to the page. An abort keeps it from starting, but input that has started is finished first. */
  async touch<Result>(start: () => Promise<Result>): Promise<Result> {
    this.signal.throwIfAborted()
    return this.undo(start)
  }

  /** Like `touch`, but runs even after an abort. It is for releasing keys and buttons that are held down. */
  undo<Result>(start: () => Promise<Result>): Promise<Result> {
    this.isUnsettled = true
    return this.#race(start(), ANSWER_MS)
  }

  async ask<Name extends PageFunction>(
    document: PageDocument,
    name: Name,
    ...args: ArgumentsOf<Name>
  ): Promise<ResultOf<Name>> {
    this.signal.throwIfAborted()
    return this.wait(document.call(name, ...args))
  }

  tell<Name extends PageFunction>(
    document: PageDocument,
    name: Name,
    ...args: ArgumentsOf<Name>
  ): Promise<ResultOf<Name>> {
    return this.touch(() => document.call(name, ...args))
  }

  /** Resolves to whether the condition came true in time. */
  async until(condition: () => boolean, timeoutMs: number): Promise<boolean> {
    const { changes, clock } = this.workspace
    let isLate = false
    const cancel = clock.after(timeoutMs, () => {
      isLate = true
      changes.notify()
    })
    await changes.until(() => isLate || condition(), { signal: this.signal }).finally(cancel)
    return condition()
  }

  /** Resolves when no write is held or on its way. */
  async untilAnswered(): Promise<void> {
    const { changes, clock, outbox } = this.workspace
    await this.until(() => !outbox.isSorting, ANSWER_MS)
    await changes.until(() => !clock.isStopped, { signal: this.signal })
  }

  async pause(ms: number): Promise<void> {
    await this.until(() => false, ms)
  }

  /**
   * Polls for something that no event announces. Calls `look` at least once, until it finds something or the time is
   * up.
   */
  async keepLooking<Found>(
    look: () => Promise<Found | undefined | false>,
    { forMs = Infinity, everyMs = LOOK_EVERY_MS } = {},
  ): Promise<Found | undefined> {
    const { clock } = this.workspace
    const deadline = clock.now() + forMs
    for (;;) {
      const found = await look()
      if (found) return found
      if (clock.now() >= deadline) return undefined
      await this.pause(everyMs)
    }
  }

  /** The current tab's own document. */
  async document(): Promise<PageDocument> {
    await this.until(
      () => this.tab.document !== undefined || this.tab.prompts.isBlocking || this.tab.hasCrashed,
      ANSWER_MS,
    )
    const { document, prompts } = this.tab
    if (prompts.isBlocking) throw new Blocked(this)
    if (!document) throw new Unresponsive(this.tab)
    const reason = this.workspace.whyBlocked(this.tab.url)
    if (reason) throw new Closed(reason)
    return document
  }

  /** From here on, what the page sets in motion is the action's doing, and `settle` waits for it. */
  async beginAction(): Promise<void> {
    const { traffic, documents, prompts } = this.tab
    const { outbox } = this.workspace
    traffic.beginAction()
    documents.beginAction()
    outbox.beginAction()
    prompts.closeLists()
    // Not awaited: a document takes its calls in order, and one frame that hangs must not hold up the rest.
    const calls = documents.all
      .filter(({ isWatched }) => isWatched)
      .map((each) => outbox.browserTime.compare(() => each.call('beginAction')).catch(() => {}))
    // Input travels another way than calls do, and could overtake them.
    if (!prompts.isBlocking && traffic.destination === undefined)
      await this.wait(Promise.all(calls), 500).catch(() => {})
    this.signal.throwIfAborted()
  }

  async settle(): Promise<Settled> {
    const settled = await settle(this)
    this.isUnsettled = false
    this.hasSettled = true
    return settled
  }

  #race<Result>(work: Promise<Result>, timeoutMs: number, signal?: AbortSignal): Promise<Result> {
    const { tab } = this
    return new Promise<Result>((resolve, reject) => {
      const fail = (error: unknown): void => {
        stop()
        // Playwright has many ways to say that the page closed under a call.
        reject(tab.page.isClosed() && !signal?.aborted ? new Gone() : error)
      }
      const check = (): void => {
        if (signal?.aborted) fail(signal.reason)
        else if (tab.prompts.isBlocking) fail(new Blocked({ tab, workspace: this.workspace }))
        else if (tab.hasCrashed || tab.page.isClosed()) fail(new Unresponsive(tab))
      }
      const cancelTimer = this.workspace.clock.after(timeoutMs, () => fail(new Unresponsive(tab)))
      const stopListening = this.workspace.changes.listen(check)
      const stop = (): void => {
        cancelTimer()
        stopListening()
        signal?.removeEventListener('abort', check)
      }
      signal?.addEventListener('abort', check)
      work.then((result) => {
        stop()
        resolve(result)
      }, fail)
      check()
    })
  }
}
