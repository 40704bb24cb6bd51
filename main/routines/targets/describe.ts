import type { PageElement } from '#main/browser/element'
import { shownDocuments } from '#main/browser/locate'
import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Turn } from '#main/browser/turn'
import type { Description, FrameDescription } from '#shared/model/descriptions'

export async function framesAround(turn: Turn, document: PageDocument): Promise<FrameDescription[]> {
  const frames: FrameDescription[] = []
  for (let { holder } = document; holder; { holder } = holder.document) {
    frames.unshift(await turn.ask(holder.document, 'describeFrame', holder.id))
  }
  return frames
}

/** Completes what a document says of its own element with the frames around that document. */
export async function inFrames(turn: Turn, document: PageDocument, local: Description): Promise<Description> {
  // A frame's document learns what holds it only when something looks inside that frame.
  if (!document.holder && document !== turn.tab.document) await shownDocuments(turn)
  const frames = await framesAround(turn, document)
  return frames.length > 0 ? { ...local, frames } : local
}

export async function describeTarget(turn: Turn, element: PageElement): Promise<Description> {
  const { document, id, facts, point } = element
  const box = point && (await element.box())
  const scale = box && box.width > 0 ? facts.box.width / box.width : 1
  const local = box && { x: facts.box.x + (point.x - box.x) * scale, y: facts.box.y + (point.y - box.y) * scale }
  return inFrames(turn, document, await turn.ask(document, 'descriptionOf', id, local))
}
