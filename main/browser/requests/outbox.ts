import { setTimeout as sleep } from 'node:timers/promises'
import { BLANK_PAGE, withoutFragment } from '#shared/address'
import type { Changes } from '../changes.ts'
import type { PageSignal } from '../page-signal.ts'
import type { PageDocument } from '../tabs/page-document.ts'
import type { Tabs } from '../tabs/tabs.ts'
import { type Held, onlyReads, type Response } from './held.ts'
import type { Scene } from './scene.ts'

/** A page's word on a request and the request itself come by different ways, and either can be first. */
const ANNOUNCEMENT_MS = 120
const REQUEST_MS = 400
/** An announcement that no request has matched by then was of one that never left. */
const STALE_MS = 5000
const SCENE_MS = 300
const BUSY_PAGE_MS = 2000

type Announcement = Extract<PageSignal, { kind: 'sending' }> & { at: number; document: PageDocument }

/** Who sends a request. */
export interface Sender {
  /** When the input came that it descends from, in milliseconds since 1970. Null when the page sends it by itself. */
  actedAt: number | null
  /** The page has said so itself. Otherwise `actedAt` is the present, for any page that has had input. */
  isTraced: boolean
  scene: Scene | undefined
  pageUrl: string
}

export interface Outgoing extends Held {
  trace(): Promise<Sender>
}

/** All that a session's pages send, joined to what they say of its cause. */
export class Outbox {
  readonly #changes: Changes
  readonly #tabs: () => Tabs
  readonly #onOutgoing: (outgoing: Outgoing) => Promise<void>
  readonly #replies = new Map<string, (response: Response) => void>()
  #announcements: Announcement[] = []
  #unsorted = 0

  /** `onOutgoing` resolves once it knows whether that is a write. */
  constructor(changes: Changes, tabs: () => Tabs, onOutgoing: (outgoing: Outgoing) => Promise<void>) {
    this.#changes = changes
    this.#tabs = tabs
    this.#onOutgoing = onOutgoing
  }

  /** Something that may be a write is on its way here, or is being looked at. */
  get isSorting(): boolean {
    const isDue = ({ method, actedMsAgo, at }: Announcement): boolean =>
      actedMsAgo !== null && !onlyReads(method) && method !== 'FORM' && Date.now() - at < REQUEST_MS
    return this.#unsorted > 0 || this.#announcements.some(isDue)
  }

  /** A form's announcement names no address, so one that no request has claimed would fit the next action's. */
  forgetForms(): void {
    this.#announcements = this.#announcements.filter(({ method }) => method !== 'FORM')
  }

  async untilSorted(): Promise<void> {
    await this.#changes.until(() => !this.isSorting, { timeoutMs: BUSY_PAGE_MS })
  }

  expects({ method, url }: { method: string; url: string }): boolean {
    return this.#announcementOf({ method, url, via: 'script' }) !== undefined
  }

  take(held: Held, frameId: string): void {
    // Claimed at once, so that an announcement cannot be left over for the next request to that address.
    const claim = onlyReads(held.method) ? undefined : this.#claim(held, frameId)
    this.#sort({
      ...held,
      trace: async () => this.#senderOf(await (claim ?? this.#claim(held, frameId)), held, frameId),
    })
  }

  hear(signal: PageSignal, document: PageDocument): void {
    if (signal.kind === 'socket_reply') {
      const { id, fate, text: body } = signal
      const isAnswered = fate === 'answered' || fate === 'silence'
      this.#replies.get(`${document.frameId} ${id}`)?.(
        isAnswered ? { kind: 'answered', hops: [], body } : { kind: fate },
      )
    }
    if (signal.kind !== 'sending') return
    const announcement = { ...signal, at: Date.now(), document }
    if (signal.message) return this.#takeMessage(announcement, signal.message)
    this.#announcements = [...this.#announcements.filter(({ at }) => Date.now() - at < STALE_MS), announcement]
    this.#changes.notify()
    if (this.isSorting) setTimeout(() => this.#changes.notify(), REQUEST_MS + 1).unref()
  }

  #takeMessage(announcement: Announcement, { id, text }: NonNullable<Announcement['message']>): void {
    const { document, method, url } = announcement
    const release = (fate: 'pass' | 'watch' | 'drop'): Promise<void> => document.call('releaseMessage', { id, fate })
    const key = `${document.frameId} ${id}`
    const held: Held = {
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
          if (!document.isAlive) resolve({ kind: 'withdrawn' })
          stopListening = this.#changes.listen(() => !document.isAlive && resolve({ kind: 'lost' }))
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

  #announcementOf({ method, url, via }: Pick<Held, 'method' | 'url' | 'via'>): Announcement | undefined {
    const isOfIt = (each: Announcement): boolean =>
      via === 'script'
        ? each.method === method && withoutFragment(each.url) === url
        : each.method === 'FORM' && each.document.isAlive
    // A page also reads its forms without sending them, which must not pass a later request off as its own.
    const isFresh = ({ at, actedMsAgo }: Announcement): boolean =>
      Date.now() - at < (via !== 'script' && actedMsAgo === null ? REQUEST_MS : STALE_MS)
    const own = this.#announcements.filter((each) => isOfIt(each) && isFresh(each))
    return via === 'script' ? own[0] : own.at(-1)
  }

  async #claim(held: Held, frameId: string): Promise<Announcement | undefined> {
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

  async #senderOf(announcement: Announcement | undefined, { method, via }: Held, frameId: string): Promise<Sender> {
    const { all, current } = this.#tabs()
    const sendingFrame = announcement?.document.frameId ?? frameId
    const tab =
      all.find((each) => each.hasFrame(sendingFrame) && each.url !== BLANK_PAGE) ??
      (current.url === BLANK_PAGE ? (current.opener ?? current) : current)
    const pageUrl = tab.url
    if (announcement) {
      const { at, actedMsAgo, scene } = announcement
      return { actedAt: actedMsAgo === null ? null : at - actedMsAgo, isTraced: true, scene, pageUrl }
    }
    // A page announces the reads that an action causes. A frame loads as part of its page.
    const isOwnRead = onlyReads(method) && via !== 'page'
    // What a script sends between two documents is the old one's farewell, whose announcement went with it.
    const isTouched = tab.document?.isTouched ?? via !== 'script'
    const canAnswer = isTouched && via === 'script' && !isOwnRead
    const asked = canAnswer ? tab.document?.call('sceneOf').catch(() => undefined) : undefined
    const scene = asked && (await Promise.race([asked, sleep(SCENE_MS, undefined, { ref: false })]))
    return { actedAt: isTouched && !isOwnRead ? Date.now() : null, isTraced: false, scene, pageUrl }
  }
}
