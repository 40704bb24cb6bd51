import { randomUUID } from 'node:crypto'
import type { Tab } from '#main/browser/tabs/tab'
import type { Tabs } from '#main/browser/tabs/tabs'
import type { Workspace } from '#main/browser/workspace'
import type { Action } from '#shared/model/actions'
import type { PersonInput } from '#shared/model/view'
import { BLANK, type Capture, type TabSnapshot, snapshotOf } from './capture.ts'
import type { Captures } from './captures.ts'
import { ReplayTabs } from './replay-tabs.ts'
import { TabWatch } from './tab-watch.ts'

/** For this long after a gesture, what the tab does is put down to the page. */
const PAGE_AT_WORK_MS = 1000

export interface BrowserWatchHooks {
  onCapture(capture: Capture): void
  /** A new document is being recorded. */
  onDocument(): void
}

/** Has every document of every tab record, and captures what is done with the tabs themselves. */
export class BrowserWatch {
  /** Resolves once the pages that are open now record. */
  readonly ready: Promise<unknown>
  readonly #workspace: Workspace
  readonly #captures: Captures
  readonly #hooks: BrowserWatchHooks
  readonly #watches = new Map<Tab, TabWatch>()
  readonly #personsOwn = new WeakSet<Tab>()
  readonly #popups = new WeakSet<Tab>()
  /** How things stood when the person asked to close a tab, which its page may yet question. */
  readonly #closing = new WeakMap<Tab, TabSnapshot>()
  readonly #stopListening: () => void
  #tabs: Tabs
  #replayTabs: ReplayTabs

  constructor(workspace: Workspace, captures: Captures, hooks: BrowserWatchHooks) {
    this.#workspace = workspace
    this.#captures = captures
    this.#hooks = hooks
    this.#tabs = workspace.tabs
    this.#replayTabs = new ReplayTabs(this.#tabs.all, this.#tabs.current)
    this.#stopListening = workspace.changes.listen(() => void this.#keepUp())
    this.ready = this.#keepUp()
  }

  /** Resolves once the pages have reported what was under way. */
  async stop(): Promise<void> {
    this.#stopListening()
    const documents = this.#tabs.all.flatMap((tab) => tab.documents.all)
    for (const document of documents) document.isRecorded = false
    await Promise.allSettled([
      ...documents.map((document) => document.call('stopRecording')),
      ...Array.from(this.#watches.values(), (watch) => watch.stop()),
    ])
  }

  /** For a gesture that begins in this tab. Nothing else tells that the person has switched tabs in a real window. */
  enter(tab: Tab, at: number): TabSnapshot {
    const before = snapshotOf(this.#workspace, tab)
    this.#approach(before, at, null)
    this.#tabs.select(tab)
    return before
  }

  onInput(input: PersonInput): void {
    const tab = input.kind === 'tab' && input.close && this.#tabs.all[input.index]
    if (!tab) return
    this.#follow(this.#tabs.all)
    this.#closing.set(tab, snapshotOf(this.#workspace, this.#replayTabs.current))
  }

  notePageTraversal(tab: Tab): void {
    this.#watches.get(tab)?.notePageTraversal()
  }

  notePopup(tab: Tab): void {
    this.#popups.add(tab)
  }

  #keepUp(): Promise<unknown> {
    const { tabs } = this.#workspace
    if (tabs !== this.#tabs) {
      // The run has moved to a real window, which opens the same page.
      this.#tabs = tabs
      this.#replayTabs = new ReplayTabs(tabs.all, tabs.current)
      this.#watches.clear()
    }
    for (const tab of tabs.all.filter((each) => !this.#watches.has(each))) this.#watch(tab)
    for (const tab of [...this.#watches.keys()].filter((each) => !tabs.all.includes(each))) {
      this.#watches.delete(tab)
      if (this.#closing.has(tab)) this.#close(tab)
      if (this.#closing.has(tab) || !tabs.lease.visible || tabs.all.length === 0) continue
      // A real window does not tell who closed a tab.
      if (this.#popups.has(tab)) this.#replayTabs.doubtCurrent()
      else this.#close(tab)
    }
    const documents = tabs.all.flatMap((tab) => tab.documents.all).filter(({ isRecorded }) => !isRecorded)
    return Promise.allSettled(
      documents.map(async (document) => {
        document.isRecorded = true
        await document.call('startRecording')
        this.#hooks.onDocument()
      }),
    )
  }

  #watch(tab: Tab): void {
    if (BLANK.test(tab.url)) void tab.page.opener().then((opener) => opener ?? this.#personsOwn.add(tab))
    const watch = new TabWatch(this.#workspace, tab, {
      onAction: (action, before, details) => {
        const opensStartPage = action.type === 'navigate' && before.url === 'about:blank' && !tab.opener
        if (opensStartPage) return
        // A replay closes a tab without being asked.
        if (action.type === 'dialog' && this.#closing.has(tab)) {
          if (details?.asksToLeave && !action.accept) this.#closing.delete(tab)
          return
        }
        this.#approach(before, before.at, action)
        this.#capture(action, before, { entry: details?.asksForSecret ? 'secret' : undefined })
      },
      isPageAtWork: () => {
        const { last } = this.#captures
        return last?.document?.isAlive === true && last.before.tab === tab && Date.now() - last.at < PAGE_AT_WORK_MS
      },
    })
    this.#watches.set(tab, watch)
  }

  #follow(open: readonly Tab[]): void {
    this.#replayTabs.follow(open, (tab) => this.#personsOwn.has(tab))
  }

  #approach(before: TabSnapshot, at: number, action: Action | null): void {
    this.#follow(this.#tabs.all)
    const approach = this.#replayTabs.approach(before, action)
    if (!approach) return
    const { from, warning } = approach
    this.#capture(
      approach.action,
      { ...before, tab: from, url: from.url, hasDialog: false },
      { at: at - 0.001, warning },
    )
  }

  #close(tab: Tab): void {
    this.#follow([...new Set([...this.#tabs.all, tab])])
    const before = this.#closing.get(tab) ?? snapshotOf(this.#workspace, this.#replayTabs.current)
    const action = this.#replayTabs.close(tab)
    if (action) this.#capture(action, before)
  }

  #capture(action: Action, before: TabSnapshot, details: Partial<Capture> = {}): void {
    const capture = { id: randomUUID(), at: before.at, action, elements: [], isUnderWay: false, before, raw: [] }
    this.#hooks.onCapture({ ...capture, ...details })
  }
}
