import { PageElement } from '../element.ts'
import { unlessGone } from '../errors.ts'
import { shownDocuments } from '../locate.ts'
import type { Turn } from '../turn.ts'

const MOST = 60
const LONGEST = 80
const LONGEST_FOOTER = 300

/** A short list of the page's controls, main headings and footers, each as `tag: text`. */
export async function listLandmarks(turn: Turn): Promise<string[]> {
  const lines: string[] = []
  for (const document of await shownDocuments(turn)) {
    const found = await turn.ask(document, 'landmarks', MOST - lines.length).catch(unlessGone)
    for (const { tag, text, isFooter } of found ?? [])
      lines.push(`${tag}: ${turn.workspace.redactor.text(text)}`.slice(0, isFooter ? LONGEST_FOOTER : LONGEST))
  }
  return lines
}

/** The ref of the page if that scrolls, or else of its tallest scroller. */
export async function tallestScroller(turn: Turn): Promise<string | null> {
  const document = await turn.document()
  const id = await turn.ask(document, 'tallestScroller')
  return id === null ? null : (await PageElement.at(turn, { document, id })).ref
}
