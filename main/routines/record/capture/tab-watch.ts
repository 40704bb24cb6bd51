/** What the person does with the browser's own controls, in the live view or a real window: addresses, Back, dialogs. */

import type { CDPSession } from 'playwright-core'
import type { Tab } from '#main/browser/tabs/tab'
import type { Workspace } from '#main/browser/workspace'
import type { Action } from '#shared/model/actions'
import { originOf } from '#shared/text/address'
import { type TabSnapshot, snapshotOf } from './capture.ts'

/** How the history marks the entries that a page has led to. */
const LED_TO = /^(link|form_submit|auto_subframe|manual_subframe)$/

export interface TabWatchHooks {
  /** `before` is how the session stood when it began. */
  onAction(action: Action, before: TabSnapshot, details?: { asksForSecret: boolean; asksToLeave: boolean }): void
  /** Whether a gesture has only just been made on the page that the tab shows. */
  isPageAtWork(): boolean
}

interface History {
  entries: { url: string; transitionType: string }[]
  currentIndex: number
}

const historyOf = (cdp: CDPSession): Promise<History> =>
  cdp.send('Page.getNavigationHistory').catch(() => ({ entries: [], currentIndex: 0 }))

interface Departure {
  history: Promise<History>
  url: string
  type: string
  before: TabSnapshot
  followsGesture: boolean
}

const SECRET_QUESTION =
  /pass(word|code|phrase|wort)|mot de passe|contraseña|\b(pin|cvv|cvc|otp|secret|token)\b|card number|(security|verification|one.time) code/i

export class TabWatch {
  readonly #workspace: Workspace
  readonly #tab: Tab
  readonly #hooks: TabWatchHooks
  readonly #listening: Promise<() => void>
  /** The addresses that the page has asked for since it last arrived. */
  readonly #requested = new Set<string>()
  #hasPageTraversed = false
  #departure: Departure | undefined
  #reported: Promise<void> = Promise.resolve()
  #question = ''

  constructor(workspace: Workspace, tab: Tab, hooks: TabWatchHooks) {
    this.#workspace = workspace
    this.#tab = tab
    this.#hooks = hooks
    this.#listening = tab.cdp.then((cdp) => this.#listen(cdp)).catch(() => () => {})
  }

  notePageTraversal(): void {
    this.#hasPageTraversed = true
  }

  /** Resolves once all that it has seen is reported. */
  async stop(): Promise<void> {
    ;(await this.#listening)()
    await this.#reported
  }

  async #listen(cdp: CDPSession): Promise<() => void> {
    const stops: (() => void)[] = []
    const on: CDPSession['on'] = (event: never, listener: never) => {
      stops.push(() => cdp.off(event, listener))
      return cdp.on(event, listener)
    }
    const isMain = (frameId: string): boolean => this.#tab.isMainFrame(frameId)
    on('Page.frameRequestedNavigation', ({ url }) => this.#requested.add(url))
    on('Page.frameStartedNavigating', ({ frameId, url, navigationType: type }) => {
      if (isMain(frameId))
        this.#departure = {
          url,
          type,
          history: historyOf(cdp),
          before: this.#snapshot(),
          followsGesture: this.#hooks.isPageAtWork(),
        }
    })
    on('Page.frameNavigated', ({ frame }) => isMain(frame.id) && this.#end(cdp, { hasArrived: true }))
    on('Page.navigatedWithinDocument', ({ frameId }) => isMain(frameId) && this.#end(cdp, { hasArrived: true }))
    on('Page.downloadWillBegin', ({ frameId }) => isMain(frameId) && this.#end(cdp, { hasArrived: false }))
    let asksToLeave = false
    on('Page.javascriptDialogOpening', ({ type, message }) => {
      this.#question = type === 'prompt' ? message || '?' : ''
      asksToLeave = type === 'beforeunload'
    })
    on('Page.javascriptDialogClosed', ({ result: accept, userInput: text }) => {
      const isAnswered = accept && this.#question !== ''
      const asksForSecret = isAnswered && SECRET_QUESTION.test(this.#question)
      const before = { ...this.#snapshot(), hasDialog: true }
      this.#hooks.onAction({ type: 'dialog', accept, ...(isAnswered && { text }) }, before, {
        asksForSecret,
        asksToLeave,
      })
    })
    return () => stops.forEach((stop) => stop())
  }

  #snapshot(): TabSnapshot {
    return snapshotOf(this.#workspace, this.#tab)
  }

  #end(cdp: CDPSession, { hasArrived }: { hasArrived: boolean }): void {
    const departure = this.#departure
    const isPages = !departure || this.#hasPageTraversed || this.#requested.has(departure.url)
    this.#departure = undefined
    this.#hasPageTraversed = false
    this.#requested.clear()
    if (isPages) return
    // Just as a page arrives, the browser may refuse to tell. While going back it counts from the destination already.
    const history = historyOf(cdp).then((now) => (now.entries.length > 0 ? now : departure.history))
    this.#reported = Promise.all([history, this.#reported]).then(([{ entries, currentIndex }]) => {
      const { before } = departure
      // The browser's history may lag behind the page's own word that it has arrived.
      const [earlier, entry, later] = [-1, 0, 1].map((offset) => entries[currentIndex + offset])
      const isBack = later?.url === before.url && earlier?.url !== before.url
      const isLedTo = hasArrived && entry?.url !== before.url && LED_TO.test(entry?.transitionType ?? '')
      const action = actionOf(departure, { isBack, isLedTo })
      if (action) this.#hooks.onAction(action, before)
    })
  }
}

/** A replay goes forward and reloads by opening the address. */
function actionOf(
  { url, type, before, followsGesture }: Departure,
  { isBack, isLedTo }: { isBack: boolean; isLedTo: boolean },
): Action | undefined {
  const opening = /^https?:/.test(url) ? { type: 'navigate', url } : undefined
  if (type.startsWith('reload')) return opening
  if (!/^(history|restore)/.test(type)) return isLedTo ? undefined : opening
  // A page is not told when its own script takes the tab back to another site.
  if (followsGesture && originOf(url) !== originOf(before.url)) return undefined
  return isBack ? { type: 'back' } : opening
}
