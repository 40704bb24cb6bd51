import { isDisplayed } from '../dom/boxes.ts'
import { idOf } from '../dom/ids.ts'
import { tidy, UNRENDERED_TAGS } from '../dom/names.ts'
import { scopesIn } from '../dom/tree.ts'

const SHORTEST = 3

/** Single spaces around each word and figure, so that only whole ones match. A currency sign does not count. */
const spaced = (text: string): string =>
  ` ${
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+(?:[.,/-]\p{N}+)*/gu)
      ?.join(' ') ?? ''
  } `

/** The elements whose own text somebody has quoted in these words, the longest first. With `orPage`, then the body. */
export function quotedIn(words: string, most: number, orPage: boolean): number[] {
  const haystack = spaced(words)
  const found = new Map<string, Element>()
  for (const scope of scopesIn(document)) {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT)
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const [text, holder] = [tidy(node.textContent ?? ''), node.parentElement]
      if (!holder || text.length < SHORTEST || text.length > words.length + SHORTEST || found.has(text)) continue
      const isQuoted = spaced(text).trim() !== '' && haystack.includes(spaced(text))
      if (isQuoted && !UNRENDERED_TAGS.has(holder.localName) && isDisplayed(holder)) found.set(text, holder)
    }
  }
  const longest = [...found].sort(([a], [b]) => b.length - a.length).slice(0, most)
  return [...longest.map(([, element]) => element), ...(orPage ? [document.body] : [])].map(idOf)
}
