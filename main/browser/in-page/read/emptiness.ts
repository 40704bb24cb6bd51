import type { Description } from '#shared/model/descriptions'
import { matches } from '../dom/members.ts'
import { textMatcher, type Values } from '../match/wording.ts'
import { outermost, pathOf } from './markup.ts'
import { saysEmpty } from './statements.ts'
import { wordsAndControlsIn } from './surroundings.ts'

/** A list with no rows is often not drawn at all. What stands in its place must then say so. */
export function isEmptyPage(list: Description, values: Values): boolean {
  const main = document.querySelector('main, [role=main]') ?? document.body
  if (!main) return false
  const elsewhere = outermost(main, 'nav, [role=navigation], table:has(th + th)')
  const { lines } = wordsAndControlsIn([main], new Set(elsewhere))
  const [title] = list.section ?? []
  // A table that is there and does not fit the description has been changed, and not emptied.
  if (title === undefined)
    return saysEmpty(lines) && !elsewhere.some((each) => list.path !== undefined && pathOf(each) === list.path)
  const at = lines.findIndex(({ text }) => textMatcher(title, values)(text))
  const end = lines.findIndex(({ holder }, index) => index > at && matches(holder, 'h1, h2, h3'))
  return at >= 0 && saysEmpty(lines.slice(at, end > at + 1 ? end : undefined))
}
