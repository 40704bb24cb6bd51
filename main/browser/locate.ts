import type { Target } from '#shared/model/actions'
import type { Point } from '#shared/model/geometry'
import { intoFrame, PageElement } from './element.ts'
import { ActionError, Gone, unlessGone } from './errors.ts'
import type { ElementAddress } from './refs.ts'
import type { PageDocument } from './tabs/page-document.ts'
import type { Turn } from './turn.ts'

const MOST_DOCUMENTS = 30
const MOST_LISTED = 5
const LOOK_EVERY_MS = 50

/** The tab's document and those of the frames that it displays, on the screen or off it. */
export async function shownDocuments(turn: Turn): Promise<PageDocument[]> {
  const documents = [await turn.document()]
  if (turn.tab.documents.all.length === 1) return documents
  for (const parent of documents) {
    for (const id of (await turn.ask(parent, 'shownFrames').catch(unlessGone)) ?? []) {
      const child = await turn.wait(turn.tab.documents.inside(parent, id)).catch(unlessGone)
      if (child && documents.push(child) >= MOST_DOCUMENTS) return documents
    }
  }
  return documents
}

/** Like `shownDocuments`, with the closed shadow roots of each made reachable. */
export async function searchableDocuments(turn: Turn): Promise<PageDocument[]> {
  const documents = await shownDocuments(turn)
  for (const document of documents) {
    await turn.wait(document.call('noteAllForProbing').then(() => document.probe())).catch(unlessGone)
  }
  return documents
}

async function byRef(turn: Turn, ref: string): Promise<PageElement> {
  const { refs, tabs } = turn.workspace
  const address = refs.address(ref)
  if (!address)
    throw refs.wasGiven(ref)
      ? new Gone()
      : new ActionError(`There is no ref ${ref}. Use one from the current observation.`)
  const index = tabs.all.findIndex(({ documents }) => documents.all.includes(address.document))
  if (index < 0) throw new Gone()
  if (tabs.all[index] !== turn.tab) throw new ActionError(`${ref} is in tab ${index}. Switch to that tab first.`)
  return PageElement.at(turn, address)
}

async function matching(turn: Turn, documents: PageDocument[], selector: string): Promise<ElementAddress[]> {
  const shown: ElementAddress[] = []
  const hidden: ElementAddress[] = []
  for (const document of documents) {
    const matches = await turn.ask(document, 'select', selector)
    if (!matches) throw new ActionError(`${JSON.stringify(selector)} is not a valid CSS selector.`)
    shown.push(...matches.shown.map((id) => ({ document, id })))
    hidden.push(...matches.hidden.map((id) => ({ document, id })))
    // As in the page's own scripts, a selector means the outermost document if it means anything there.
    if (shown.length > 0 && !document.holder) break
  }
  return shown.length > 0 ? shown : hidden
}

async function bySelector(turn: Turn, selector: string): Promise<PageElement> {
  let matches = await matching(turn, await shownDocuments(turn), selector)
  if (matches.length === 0) matches = await matching(turn, await searchableDocuments(turn), selector)
  const [first, ...others] = await Promise.all(
    matches.slice(0, MOST_LISTED).map((match) => PageElement.at(turn, match)),
  )
  if (!first) throw new ActionError(`Nothing matches the selector ${JSON.stringify(selector)}.`)
  if (others.length === 0) return first
  const list = [first, ...others].map(({ label, ref }) => `${label} [ref=${ref}]`).join(', ')
  throw new ActionError(
    `The selector ${JSON.stringify(selector)} matches ${matches.length} elements, among them ${list}. Use a ref, or a narrower selector.`,
  )
}

/**
 * Waits for a selector to match something that is displayed. An invalid selector ends the wait, and `locate` reports
 * it.
 */
export async function untilShown(turn: Turn, selector: string, isWanted: () => boolean): Promise<void> {
  async function isMissing(): Promise<boolean> {
    for (const document of await shownDocuments(turn))
      if ((await turn.ask(document, 'select', selector))?.shown.length !== 0) return false
    return true
  }
  while (isWanted() && (await isMissing().catch((error: unknown) => error instanceof Gone)))
    await turn.pause(LOOK_EVERY_MS)
}

async function byPoint(turn: Turn, point: Point): Promise<PageElement> {
  let document = await turn.document()
  let local = point
  for (;;) {
    const found = await turn.ask(document, 'at', local)
    if (!found) throw new ActionError(`The point (${point.x}, ${point.y}) is outside the viewport.`)
    const inner = found.isFrame && (await turn.wait(turn.tab.documents.inside(document, found.id)))
    if (!inner) return new PageElement(turn, { document, id: found.id }, found.facts, point)
    local = await intoFrame(turn, { document, id: found.id }, local)
    document = inner
  }
}

/** The element that keys would go to. */
export async function focusedElement(turn: Turn): Promise<PageElement | null> {
  for (let document = await turn.document(); ;) {
    const found = await turn.ask(document, 'focused')
    if (!found) return null
    const inner = found.isFrame && (await turn.wait(turn.tab.documents.inside(document, found.id)))
    if (!inner) return new PageElement(turn, { document, id: found.id }, found.facts)
    document = inner
  }
}

/** Null when no target is given. */
export async function locate(turn: Turn, { ref, selector, coordinates }: Target): Promise<PageElement | null> {
  if (ref !== undefined) return byRef(turn, ref)
  if (selector !== undefined) return bySelector(turn, selector)
  return coordinates ? byPoint(turn, coordinates) : null
}
