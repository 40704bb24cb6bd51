import { originOf } from '#shared/text/address'
import { amount } from '#shared/text/format'
import { PageElement } from '../element.ts'
import { ActionError, unlessGone } from '../errors.ts'
import { searchableDocuments, shownDocuments } from '../locate.ts'
import type { PageDocument } from '../tabs/page-document.ts'
import type { Turn } from '../turn.ts'
import { type Budget, costOf, less, paginate } from './budget.ts'
import { defuse, fit } from './format.ts'
import { type OutlineEntry, entriesOf } from './outline.ts'

/** `find` and `read`, which reach the parts of a page that an observation leaves out. */

const MOST_MATCHES = 20
const MOST_LINES_A_MATCH = 24
/** What a lookup may take of the next observation's budget. The screen gets the rest. */
const LOOKUP_BUDGET: Budget = { tokens: 2600, characters: 10_500 }

export interface Lookup {
  report: string
  /** The text to include in the next observation. */
  lookup: string
}

const mentions = ({ name, value, states }: OutlineEntry, text: string): boolean =>
  [name, value, ...states].join(' ').toLowerCase().includes(text.toLowerCase())

/** The lines around each match in one document, and how many more matches there are. */
async function search(
  turn: Turn,
  document: PageDocument,
  text: string,
): Promise<{ found: OutlineEntry[][]; more: number }> {
  const result = await turn.ask(document, 'search', text, MOST_MATCHES).catch(unlessGone)
  const all = (result?.found ?? []).map((lines) =>
    entriesOf(turn, lines, { document, parent: undefined, toTab: (box) => box }).map(([, entry]) => entry),
  )
  // A match inside a secret would let the secret be guessed, one letter at a time. So would their number.
  const open = all.filter(
    (entries) => entries.some((entry) => mentions(entry, text)) || !entries.some(({ showsSecret }) => showsSecret),
  )
  const found = open.map((entries) => {
    const first = entries.findIndex((entry) => mentions(entry, text))
    return entries.slice(Math.max(0, first - MOST_LINES_A_MATCH / 3)).slice(0, MOST_LINES_A_MATCH)
  })
  return { found, more: open.length === all.length ? (result?.more ?? 0) : 0 }
}

export async function find(turn: Turn, text: string): Promise<Lookup> {
  const matches: OutlineEntry[][] = []
  let more = 0
  for (const document of await searchableDocuments(turn)) {
    const result = await search(turn, document, text)
    matches.push(...result.found)
    more += result.more
  }

  const blocks: string[] = []
  let left = LOOKUP_BUDGET
  for (const entries of matches) {
    const lines = fit(entries, left, { textLimit: 400, focus: text })
    if (lines.size < entries.length && blocks.length > 0) break
    const block = [`Match ${blocks.length + 1}:`, ...entries.flatMap((entry) => lines.get(entry) ?? [])].join('\n')
    left = less(left, costOf(block))
    blocks.push(block)
  }
  const total = matches.length + more
  const rest =
    total > blocks.length
      ? [`(${total - blocks.length} or more further matches. Search for something more specific.)`]
      : []
  const report = total === 0 ? 'Nothing on the page matches.' : `Found it in ${amount(total, 'place')}.`
  return { report, lookup: [`Search of the whole page. ${report}`, ...blocks, ...rest].join('\n') }
}

export async function showsText(turn: Turn, text: string): Promise<boolean> {
  for (const document of await shownDocuments(turn)) {
    if ((await search(turn, document, text)).found.length > 0) return true
  }
  return false
}

async function markdownOf(turn: Turn, document: PageDocument, id: number | null, isPlain: boolean): Promise<string> {
  const pieces = (await turn.ask(document, 'markdown', id, isPlain)).map(async (piece) => {
    if (typeof piece === 'string') return piece
    const inner = await turn.wait(turn.tab.documents.inside(document, piece)).catch(unlessGone)
    return (inner && (await markdownOf(turn, inner, null, isPlain).catch(unlessGone))) ?? ''
  })
  return (await Promise.all(pieces)).join('').trim()
}

/** The content of an element, or of the whole page, as Markdown or without its marks. */
export async function wholeText(turn: Turn, element: PageElement | null, { isPlain = false } = {}): Promise<string> {
  await searchableDocuments(turn)
  const markdown = await markdownOf(turn, element?.document ?? (await turn.document()), element?.id ?? null, isPlain)
  // Link addresses are left out: they hold many keys, which the redactor hides without being told of each.
  turn.workspace.secrets.takeShown(markdown.replace(/\]\(\S*\)/g, ']'), originOf(turn.tab.url))
  return turn.workspace.redactor.text(markdown)
}

/** Pages count from 1. */
export function lookupOfText(text: string, subject: string, page: number): Lookup {
  const pages = paginate(defuse(text), LOOKUP_BUDGET)
  const content = pages[page - 1]
  if (content === undefined) throw new ActionError(`There is no page ${page}: the content has ${pages.length}.`)
  const place = `page ${page} of ${pages.length}`
  return {
    report: content ? `Read ${place}.` : 'There is no text in it.',
    lookup: `Content of ${subject} as Markdown, ${place}:\n${content}\n(End of ${place}.)`,
  }
}

/** As much of a text as an observation has room for. */
export function asLookup(title: string, text: string): string {
  const [first = '', second] = paginate(defuse(text), LOOKUP_BUDGET)
  return `${title}:\n${first}\n(${second === undefined ? 'End' : 'The rest is left out here'}.)`
}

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
