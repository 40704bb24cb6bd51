import type { CDPSession, Frame, Page } from 'playwright-core'
import { z } from 'zod'
import type { Changes } from '#main/base/changes'
import inPageSource from '../in-page/index.ts?page-script'
import { PageDocument } from './page-document.ts'
import { PageSignal } from './page-signal.ts'

const WORLD = 'wheelhouse'
const FrameContext = z.object({ frameId: z.string() })

const withScript = new WeakSet<CDPSession>()

interface FrameTree {
  frame: { id: string }
  childFrames?: FrameTree[]
}

export type SignalListener = (signal: PageSignal, from: PageDocument) => void

/** The viewer is an extension of the browser's and no part of the site. What it shows is a download already. */
const isPdfViewer = (url: string): boolean => url.startsWith('chrome-extension:')

function isInPdfViewer(frame: Frame | null): boolean {
  return frame !== null && (isPdfViewer(frame.url()) || isInPdfViewer(frame.parentFrame()))
}

/** The live documents of one tab: its own, and those of its frames in whatever process they run. */
export class Documents {
  /** Counts the documents that have arrived. */
  arrivals = 0
  readonly #page: Page
  readonly #changes: Changes
  readonly #onSignal: SignalListener
  readonly #byFrameId = new Map<string, PageDocument>()
  readonly #frameIds = new Set<string>()
  readonly #ownProcess = new Set<Frame>()
  readonly #attaching = new Set<Promise<void>>()
  /** The frames that are on their way to a document, each with the session that said so. */
  readonly #loading = new Map<string, CDPSession>()

  constructor(page: Page, on: Page['on'], changes: Changes, onSignal: SignalListener) {
    this.#page = page
    this.#changes = changes
    this.#onSignal = onSignal
    on('framenavigated', (frame) => this.#attachFrame(frame))
    for (const frame of page.frames()) this.#attachFrame(frame)
  }

  get all(): PageDocument[] {
    return [...this.#byFrameId.values()]
  }

  /** Whether a document is still to come. Requests do not tell: a frame may make none, and wait for its process. */
  get isAwaiting(): boolean {
    return this.#loading.size > 0 || this.#attaching.size > 0
  }

  /** A frame that was on its way before an action is not that action's doing. */
  beginAction(): void {
    this.#loading.clear()
    for (const document of this.all) document.isTouched = true
  }

  of(frameId: string | undefined): PageDocument | undefined {
    return frameId === undefined ? undefined : this.#byFrameId.get(frameId)
  }

  /** Whether this frame is or was in the tab. One that has gone may still have sent something on its way out. */
  hasSeen(frameId: string): boolean {
    return this.#frameIds.has(frameId)
  }

  /** The document in a frame element, unless it has not arrived yet. */
  async inside(parent: PageDocument, id: number): Promise<PageDocument | undefined> {
    const known = this.all.find(({ holder }) => holder?.document === parent && holder.id === id)
    const document = known ?? this.of(await parent.frameIdOf(id))
    if (document) document.holder = { document: parent, id }
    return document
  }

  /** Puts our isolated world into every document that this DevTools session reaches, now and later. */
  async attach(cdp: CDPSession, on: CDPSession['on'] = cdp.on.bind(cdp)): Promise<void> {
    const byContextId = new Map<number, PageDocument>()
    const forget = (contextId: number): void => {
      const document = byContextId.get(contextId)
      if (!document) return
      document.isAlive = false
      byContextId.delete(contextId)
      if (this.#byFrameId.get(document.frameId) === document) this.#byFrameId.delete(document.frameId)
      this.#changes.notify()
    }
    const forgetAll = (): void => {
      byContextId.forEach((_, contextId) => forget(contextId))
      for (const [frameId, session] of this.#loading) if (session === cdp) this.#endLoading(frameId)
    }

    const noteFrames = ({ frame, childFrames = [] }: FrameTree): void => {
      this.#frameIds.add(frame.id)
      childFrames.forEach(noteFrames)
      this.#changes.notify()
    }

    on('Page.frameAttached', ({ frameId }) => noteFrames({ frame: { id: frameId } }))
    on('Page.frameStartedNavigating', ({ frameId, url, navigationType }) => {
      if (!isPdfViewer(url) && !/sameDocument/i.test(navigationType)) this.#loading.set(frameId, cdp)
    })
    on('Page.frameStoppedLoading', ({ frameId }) => this.#endLoading(frameId))
    // A frame that is swapped goes on in another process, whose session will report its document.
    on('Page.frameDetached', ({ frameId, reason }) => reason === 'remove' && this.#endLoading(frameId))
    on('Runtime.executionContextCreated', ({ context }) => {
      if (context.name !== WORLD) return
      const document = new PageDocument(cdp, context, FrameContext.parse(context.auxData).frameId)
      byContextId.set(context.id, document)
      this.#byFrameId.set(document.frameId, document)
      this.arrivals++
      this.#endLoading(document.frameId)
    })
    on('Runtime.executionContextDestroyed', ({ executionContextId }) => forget(executionContextId))
    on('Runtime.executionContextsCleared', forgetAll)
    on('close', forgetAll)
    on('Page.fileChooserOpened', ({ frameId, backendNodeId }) => {
      const document = this.of(frameId)
      if (document?.isRecorded) document.awaitFiles(backendNodeId).catch(() => {})
    })
    on('Runtime.bindingCalled', ({ executionContextId, payload }) => {
      const document = byContextId.get(executionContextId)
      const { data: signal } = PageSignal.safeParse(JSON.parse(payload))
      if (document && signal) this.#onSignal(signal, document)
    })

    const hasScript = withScript.has(cdp)
    withScript.add(cdp)
    await Promise.all([
      cdp.send('Page.enable', { enableFileChooserOpenedEvent: true }),
      cdp.send('Page.getFrameTree').then(({ frameTree }) => noteFrames(frameTree)),
      cdp.send('Runtime.enable'),
      cdp.send('Runtime.addBinding', { name: 'wheelhouseSignal', executionContextName: WORLD }),
      hasScript ||
        cdp.send('Page.addScriptToEvaluateOnNewDocument', {
          source: `(globalThis.wheelhouse = ${inPageSource}).install()`,
          worldName: WORLD,
          runImmediately: true,
        }),
    ])
  }

  #endLoading(frameId: string): void {
    this.#loading.delete(frameId)
    this.#changes.notify()
  }

  #attachFrame(frame: Frame): void {
    if (!frame.parentFrame() || this.#ownProcess.has(frame) || isInPdfViewer(frame)) return
    const attaching = (async (): Promise<void> => {
      // This fails for a frame that shares its parent's process, which the parent's session reaches already.
      const cdp = await this.#page.context().newCDPSession(frame)
      if (this.#ownProcess.has(frame)) return cdp.detach()
      this.#ownProcess.add(frame)
      cdp.on('close', () => this.#ownProcess.delete(frame))
      return this.attach(cdp)
    })()
      .catch(() => {})
      .finally(() => {
        this.#attaching.delete(attaching)
        this.#changes.notify()
      })
    this.#attaching.add(attaching)
  }
}
