import { boxInTab } from '#main/browser/element'
import { shownDocuments } from '#main/browser/locate'
import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Tab } from '#main/browser/tabs/tab'
import type { Turn } from '#main/browser/turn'
import type { FrameDescription } from '#shared/model/descriptions'
import { framesAround } from '../../targets/describe.ts'
import type { Capture } from './capture.ts'

/** A document knows nothing of the frames around it, so the engine finds those. */
export class FrameFinder {
  readonly #turn: Turn
  readonly #frames = new WeakMap<PageDocument, Promise<FrameDescription[] | undefined>>()

  constructor(turn: Turn) {
    this.#turn = turn
  }

  /** Undefined for a tab's own document, and when the page cannot tell just now. */
  async framesOf(document: PageDocument, tab: Tab): Promise<FrameDescription[] | undefined> {
    if (tab.isMainFrame(document.frameId)) return undefined
    const finding = this.#frames.get(document) ?? this.#find(document).catch(() => undefined)
    this.#frames.set(document, finding)
    const frames = await finding
    if (!frames) this.#frames.delete(document)
    return frames
  }

  async place(capture: Capture): Promise<void> {
    const { document, box, before } = capture
    if (!document) return
    capture.frames = await this.framesOf(document, before.tab)
    capture.boxInKeyframe = box && (await boxInTab(this.#turn, document, box))
  }

  async #find(document: PageDocument): Promise<FrameDescription[] | undefined> {
    if (!document.holder) await shownDocuments(this.#turn)
    return document.holder && framesAround(this.#turn, document)
  }
}
