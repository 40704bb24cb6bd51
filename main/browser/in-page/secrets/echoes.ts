/** Notices a page that repeats a secret while it is typed, and so may go on showing its beginnings. */

import { signal } from '../dom/signal.ts'
import { scopesIn } from '../dom/tree.ts'

const SHORTEST = 3
/** The redactor hides longer prefixes in any case. */
const LONGEST = 16
/** One echo could be chance: "Your password is weak" may appear just as "password" has been typed. */
const FEWEST_ECHOES = 2
/** How long after a keystroke its echo may come, as from a server. */
const LATEST_MS = 10_000

interface Watch {
  /** The page's text before anything worth hiding had been typed. */
  before: string
  typed: Set<string>
  echoed: Set<string>
  lastKeyAt: number
}

const watches = new Map<Element, Watch>()

function pageText(): string {
  const texts = [location.href, ...new URLSearchParams(`${location.search}&${location.hash.slice(1)}`).values()]
  for (const scope of scopesIn(document)) {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT)
    while (walker.nextNode()) texts.push(walker.currentNode.nodeValue ?? '')
    for (const { value } of scope.querySelectorAll('textarea')) texts.push(value)
  }
  return texts.join('\n').toLowerCase()
}

/** How often a word ends with `part`. */
function count(part: string, text: string): number {
  return text
    .split(part.toLowerCase())
    .slice(1)
    .filter((rest) => !/^[\p{L}\p{N}]/u.test(rest)).length
}

/** Tells the engine, before it reads the page, what has been typed into the fields that the page repeats. */
export function reportEchoes(): void {
  let text: string | undefined
  for (const [field, { before, typed, echoed, lastKeyAt }] of watches) {
    for (const part of echoed.size < FEWEST_ECHOES ? typed : [])
      if (part.length <= LONGEST && count(part, (text ??= pageText())) > count(part, before)) echoed.add(part)
    if (echoed.size >= FEWEST_ECHOES) {
      for (const part of typed) signal({ kind: 'echo', text: part })
      typed.clear()
    } else if (performance.now() - lastKeyAt > LATEST_MS) watches.delete(field)
  }
}

/** To be called before the page hears of the keystroke. */
export function watchForEchoes(field: Element, value: string): void {
  const watch = watches.get(field) ?? { before: pageText(), typed: new Set(), echoed: new Set(), lastKeyAt: 0 }
  watches.set(field, Object.assign(watch, { lastKeyAt: performance.now() }))
  // The last keystroke's echo may be about to make way for this one's.
  reportEchoes()
  if (value.length >= SHORTEST) watch.typed.add(value)
  if (watch.echoed.size >= FEWEST_ECHOES) reportEchoes()
}
