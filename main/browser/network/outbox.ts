import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Worker } from 'playwright-core'
import type { Changes } from '#main/base/changes'
import { BLANK_PAGE, withoutFragment } from '#shared/text/address'
import { BrowserTime } from '../browser-time.ts'
import workerSource from '../in-page/page-world/worker-world.ts?page-script'
import type { Release, WorkerWorld } from '../in-page/page-world/world-events.ts'
import type { PageDocument } from '../tabs/page-document.ts'
import { PageSignal } from '../tabs/page-signal.ts'
import type { Tabs } from '../tabs/tabs.ts'
import { type HeldRequest, loadsDocument, onlyReads, type Response } from './held.ts'
import type { Scene } from './scene.ts'

/** A page's announcement of a request and the request itself arrive by different routes, in either order. */
const ANNOUNCEMENT_MS = 120
const REQUEST_MS = 400
/** An announcement that is still unmatched after this long was for a request that was never sent. */
const STALE_MS = 5000
const SCENE_MS = 300
const BUSY_PAGE_MS = 2000
/**
 * A worker's message is attributed to the last input if it comes this soon after, since the worker cannot tell its
 * cause.
 */
const REACTION_MS = 3000

type Announcement = Extract<PageSignal, { kind: 'sending' }> & { at: number; document: PageDocument }

/** The document or the worker in which a socket's messages are held. */
export interface SocketOwner {
  readonly id: string
  readonly isAlive: boolean
  release(release: Release): Promise<void>
}

const asOwner = (document: PageDocument): SocketOwner => ({
  id: document.frameId,
  get isAlive() {
    return document.isAlive
  },
  release: (release) => document.call('releaseMessage', release),
})

/** Who sends a request. */
export interface Sender {
  /** The time of the input that caused the request, in milliseconds since 1970. Null if the page sent it by itself. */
  actedAt: number | null
  /** Whether the page reported the cause. If not, `actedAt` is the current time for any page that has had input. */
  isTraced: boolean
  scene: Scene | undefined
  pageUrl: string
  /** The names of the checkboxes, radio buttons and selects that have been changed on the page. */
  choices: string[]
  /** Finds the name of a field that no longer holds what was typed. */
  findSpoiltField(): Promise<string | null>
}

export interface Outgoing extends HeldRequest {
  trace(): Promise<Sender>
}

/** Waits only briefly for a page's answer, since the held request may be what blocks the page. */
async function answerOf<Answer>(call: Promise<Answer> | undefined): Promise<Answer | undefined> {
  return call && Promise.race([call.catch(() => undefined), sleep(SCENE_MS, undefined, { ref: false })])
}

/**
 * Collects every request and socket message of a session's pages, and matches each with the page's report of its cause.
 */
export class Outbox {
  readonly browserTime = new BrowserTime()
  readonly #changes: Changes
  readonly #tabs: () => Tabs
  readonly #onOutgoing: (outgoing: Outgoing) => Promise<void>
  readonly #replies = new Map<string, (response: Response) => void>()
  #announcements: Announcement[] = []
  #unsorted = 0
  #inputAt = 0

  /** `onOutgoing` resolves once it has decided whether the request is a write. */
  constructor(changes: Changes, tabs: () => Tabs, onOutgoing: (outgoing: Outgoing) => Promise<void>) {
    this.#changes = changes
    this.#tabs = tabs
    this.#onOutgoing = onOutgoing
  }

  /** Whether a possible write has been announced and not yet arrived, or is still being classified. */
  get isSorting(): boolean {
    const isDue = ({ method, actedMsAgo, at }: Announcement): boolean =>
      actedMsAgo !== null && !onlyReads(method) && method !== 'FORM' && Date.now() - at < REQUEST_MS
    return this.#unsorted > 0 || this.#announcements.some(isDue)
  }

  /** Drops unmatched form announcements. They name no address, so they would match the next action's request. */
  beginAction(): void {
    this.#inputAt = Date.now()
    this.#announcements = this.#announcements.filter(({ method }) => method !== 'FORM')
  }

  async untilSorted(): Promise<void> {
    await this.#changes.until(() => !this.isSorting, { timeoutMs: BUSY_PAGE_MS })
  }

  expects({ method, url }: { method: string; url: string }): boolean {
    return this.#announcementOf({ method, url, via: 'script' }) !== undefined
  }

  take(held: HeldRequest, frameId: string): void {
    // Claimed at once, so that an announcement cannot be left over for the next request to that address.
    const claim = onlyReads(held.method) ? undefined : this.#claim(held, frameId)
    this.#sort({
      ...held,
      trace: async () => this.#senderOf(await (claim ?? this.#claim(held, frameId)), held, frameId),
    })
  }

  /** `document` is the main document of the worker's tab. */
  async hearWorker(signal: PageSignal, document: PageDocument | undefined, worker: SocketOwner): Promise<void> {
    if (signal.kind !== 'sending') return document && this.hear(signal, document, worker)
    if (!signal.message) return
    if (!document || this.#inputAt === 0) return worker.release({ id: signal.message.id, fate: 'pass' })
    const actedMsAgo = Date.now() - this.#inputAt < REACTION_MS ? signal.actedMsAgo : null
    this.hear({ ...signal, actedMsAgo }, document, worker)
  }

  hear(signal: PageSignal, document: PageDocument, owner = asOwner(document)): void {
    if (signal.kind === 'input') this.#inputAt = Date.now()
    if (signal.kind === 'socket_reply') {
      const { id, fate, text: body } = signal
      const isAnswered = fate === 'answered' || fate === 'silence'
      this.#replies.get(`${owner.id} ${id}`)?.(isAnswered ? { kind: 'answered', hops: [], body } : { kind: fate })
    }
    if (signal.kind !== 'sending') return
    const announcement = { ...signal, at: Date.now(), document }
    if (signal.message) return this.#takeMessage(announcement, signal.message, owner)
    this.#announcements = [...this.#announcements.filter(({ at }) => Date.now() - at < STALE_MS), announcement]
    this.#changes.notify()
    if (this.isSorting) setTimeout(() => this.#changes.notify(), REQUEST_MS + 1).unref()
  }

  #takeMessage(
    announcement: Announcement,
    { id, text }: NonNullable<Announcement['message']>,
    owner: SocketOwner,
  ): void {
    const { document, method, url } = announcement
    const release = (fate: Release['fate']): Promise<void> => owner.release({ id, fate })
    const key = `${owner.id} ${id}`
    const held: HeldRequest = {
      method,
      url,
      via: 'socket',
      headers: {},
      body: Buffer.from(text),
      pass: () => void release('pass').catch(() => {}),
      drop: () => void release('drop').catch(() => {}),
      send: async () => {
        let stopListening = (): void => {}
        const response = new Promise<Response>((resolve) => {
          this.#replies.set(key, resolve)
          if (!owner.isAlive) resolve({ kind: 'withdrawn' })
          stopListening = this.#changes.listen(() => !owner.isAlive && resolve({ kind: 'lost' }))
        }).finally(() => {
          stopListening()
          this.#replies.delete(key)
        })
        // Not awaited: a page that a dialog has stopped sends it once that is answered.
        release('watch').catch(() => this.#replies.get(key)?.({ kind: 'lost' }))
        return { response }
      },
    }
    this.#sort({ ...held, trace: () => this.#senderOf(announcement, held, document.frameId) })
  }

  #sort(outgoing: Outgoing): void {
    const counts = !onlyReads(outgoing.method)
    if (counts) this.#unsorted++
    void this.#onOutgoing(outgoing)
      .catch(() => outgoing.drop())
      .finally(() => {
        if (!counts) return
        this.#unsorted--
        this.#changes.notify()
      })
  }

  #announcementOf({ method, url, via }: Pick<HeldRequest, 'method' | 'url' | 'via'>): Announcement | undefined {
    const isOfIt = (each: Announcement): boolean =>
      via === 'script'
        ? each.method === method && withoutFragment(each.url) === url
        : each.method === 'FORM' && each.document.isAlive
    // Pages also read their forms without sending them. A later request must not be mistaken for the result of that.
    const isFresh = ({ at, actedMsAgo }: Announcement): boolean =>
      Date.now() - at < (via !== 'script' && actedMsAgo === null ? REQUEST_MS : STALE_MS)
    const own = this.#announcements.filter((each) => isOfIt(each) && isFresh(each))
    return via === 'script' ? own[0] : own.at(-1)
  }

  async #claim(held: HeldRequest, frameId: string): Promise<Announcement | undefined> {
    let claimed: Announcement | undefined
    const tryToClaim = (): boolean => {
      claimed ??= this.#announcementOf(held)
      this.#announcements = this.#announcements.filter((each) => each !== claimed)
      return claimed !== undefined
    }
    if (await this.#changes.until(tryToClaim, { timeoutMs: ANNOUNCEMENT_MS })) return claimed
    // A busy machine can take longer. Once the page has answered a call, all that it said before has arrived.
    const page = this.#tabs().all.find((tab) => tab.hasFrame(frameId))?.document
    let isHeard = page === undefined || held.via !== 'script'
    const noteHeard = (): void => {
      isHeard = true
      this.#changes.notify()
    }
    if (!isHeard) page?.call('sceneOf').then(noteHeard, noteHeard)
    await this.#changes.until(() => tryToClaim() || isHeard, { timeoutMs: BUSY_PAGE_MS })
    return claimed
  }

  async #senderOf(
    announcement: Announcement | undefined,
    { method, via }: HeldRequest,
    frameId: string,
  ): Promise<Sender> {
    const { all, current } = this.#tabs()
    const sendingFrame = announcement?.document.frameId ?? frameId
    const tab =
      all.find((each) => each.hasFrame(sendingFrame) && each.url !== BLANK_PAGE) ??
      (current.url === BLANK_PAGE ? (current.opener ?? current) : current)
    const pageUrl = tab.url
    // A framework may draw the field only after its handler has sent the value. A page that is being left cannot answer.
    const findSpoiltField = async (): Promise<string | null> => {
      const document = loadsDocument({ via }) ? undefined : (announcement?.document ?? tab.document)
      return announcement?.spoiltField ?? (await answerOf(document?.call('spoiltField'))) ?? null
    }
    if (announcement) {
      const { at, sentAt, actedMsAgo, scene, choices } = announcement
      // On a busy machine it is heard late. Counting back from then would blame a later step.
      const saidAt = sentAt === undefined ? at : this.browserTime.toOurs(sentAt)
      return {
        actedAt: actedMsAgo === null ? null : saidAt - actedMsAgo,
        isTraced: true,
        scene,
        choices,
        pageUrl,
        findSpoiltField,
      }
    }
    // A page announces the reads that an action causes. A frame loads as part of its page.
    const isOwnRead = onlyReads(method) && via !== 'page'
    // A script's request during a navigation comes from the old document, whose announcement was lost with it.
    const isTouched = tab.document?.isTouched ?? via !== 'script'
    const canAnswer = isTouched && via === 'script' && !isOwnRead
    const scene = canAnswer ? await answerOf(tab.document?.call('sceneOf')) : undefined
    return {
      actedAt: isTouched && !isOwnRead ? Date.now() : null,
      isTraced: false,
      scene,
      choices: [],
      pageUrl,
      findSpoiltField,
    }
  }
}

/** Holds the messages that a page's worker sends on sockets, until the worker ends. */
export async function holdWorkersMessages(
  worker: Worker,
  hear: (signal: PageSignal, owner: SocketOwner) => void,
): Promise<void> {
  const world = await worker.evaluateHandle<WorkerWorld>(`${workerSource}.install()`)
  const owner = {
    id: randomUUID(),
    isAlive: true,
    release: (release: Release): Promise<void> => world.evaluate((own, given) => own.release(given), release),
  }
  try {
    for (;;)
      for (const each of await world.evaluate((own) => own.takeSignals())) {
        const { data: signal } = PageSignal.safeParse(each)
        if (signal) hear(signal, owner)
      }
  } finally {
    owner.isAlive = false
  }
}
