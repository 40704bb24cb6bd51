/** Searches the whole document, which the walker never reads. */

import { isDisplayed } from '../dom/boxes.ts'
import { enclosing, matches } from '../dom/members.ts'
import { tidy, UNRENDERED_TAGS } from '../dom/names.ts'
import { closest, contains, isSmall, parentOf, scopesIn } from '../dom/tree.ts'
import { isSecretField } from '../secrets/fields.ts'
import type { Line } from './line.ts'
import { walkWhole } from './walker.ts'

const NAMING_ATTRIBUTES = ['aria-label', 'title', 'alt', 'placeholder']
const NAMED = `input, textarea, ${NAMING_ATTRIBUTES.map((name) => `[${name}]`).join()}`
const RECORD = 'tr, li, [role=row], [role=listitem], [role=option], [role=treeitem]'
const LONGEST_RECORD = 1500
const LONGEST_SURROUNDINGS = 300
const LARGEST_SURROUNDINGS = 40
const MOST_CANDIDATES = 500

const normal = (text: string): string => tidy(text).toLowerCase()

function wordsIn(lines: Line[]): string {
  return lines.map(({ name, value, children }) => normal(name + value).replaceAll(' ', '') + wordsIn(children)).join('')
}

/** The innermost elements whose text holds the query. Branches that lack it are not entered. */
function* holders(scope: Element | Document | ShadowRoot, query: string): Generator<Element> {
  let isDeeper = false
  for (let child = scope.firstElementChild; child; child = child.nextElementSibling) {
    if (!normal(child.textContent).includes(query)) continue
    isDeeper = true
    if (!UNRENDERED_TAGS.has(child.localName)) yield* holders(child, query)
  }
  const ownText = (): string => [...scope.childNodes].map((node) => (node instanceof Text ? node.data : ' ')).join('')
  const holdsIt = scope instanceof Element && !isDeeper ? true : normal(ownText()).includes(query)
  if (holdsIt && !(scope instanceof Document)) yield scope instanceof ShadowRoot ? scope.host : scope
}

function* matchesOf(query: string): Generator<Element> {
  for (const scope of scopesIn(document)) {
    for (const holder of holders(scope, query)) yield enclosing(holder, 'select, svg') ?? holder
    for (const element of scope.querySelectorAll(NAMED)) {
      const texts = NAMING_ATTRIBUTES.map((name) => element.getAttribute(name) ?? '')
      const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
      const value = isField ? element.value : ''
      if (normal(value).includes(query) && !isSecretField(element)) texts.push(value)
      if (texts.some((text) => normal(text).includes(query))) yield element
    }
  }
}

/** A match's row or list item, else as much around it as stays short. */
function surroundings(match: Element): Element {
  const record = closest(match, (each) => matches(each, RECORD))
  if (record && record.textContent.length < LONGEST_RECORD) return record
  let around = closest(match, (each) => matches(each, 'a, button, label')) ?? match
  for (let outer = parentOf(around); outer; outer = parentOf(outer)) {
    if (!isSmall(outer, LARGEST_SURROUNDINGS) || tidy(outer.textContent).length > LONGEST_SURROUNDINGS) break
    around = outer
  }
  return around
}

/** The lines around each of the first `limit` matches, and how many more there are. Exact matches come first. */
export function search(text: string, limit: number): { found: Line[][]; more: number } {
  const query = normal(text)
  const candidates: Element[] = []
  for (const match of matchesOf(query)) if (isDisplayed(match) && candidates.push(match) >= MOST_CANDIDATES) break
  const isExact = (match: Element): number => Number(normal(match.textContent) === query)
  candidates.sort((a, b) => isExact(b) - isExact(a))

  const shown: Element[] = []
  const found: Line[][] = []
  let more = 0
  for (const match of candidates) {
    if (shown.some((each) => contains(each, match))) continue
    if (found.length >= limit) {
      more++
      continue
    }
    const around = surroundings(match)
    const lines = walkWhole(around)
    // Whether text can be seen is for the walker to say. A control may match by a name or an option that it omits.
    const isSeen =
      wordsIn(lines).includes(query.replaceAll(' ', '')) ||
      (matches(match, `select, svg, ${NAMED}`) && walkWhole(match).length > 0)
    if (!isSeen) continue
    shown.push(around)
    found.push(lines)
  }
  return { found, more }
}
