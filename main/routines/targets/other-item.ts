import type { Sighting } from '#main/browser/in-page/match/sightings'
import { textMatcher } from '#main/browser/in-page/match/wording'
import { holdsWords } from '../inputs/occurrences.ts'
import type { Values } from '../templates.ts'
import type { Bound } from './bind.ts'

/**
 * A target that was described without a row may have been in a list of one. What was beside it then shows whether it is
 * now in another item, whose key this returns. An item that a parameter names is the one that is meant.
 */
export function otherItem(
  { wanted, values }: Bound,
  { item, beside: now = [] }: Sighting,
  given: Values,
): string | undefined {
  // A description written by hand has no tag, and is held only to what it says.
  if (!item || !wanted.tag) return undefined
  const { key, peerControls } = item
  const { beside = [], section = [], position } = wanted
  const known = [...beside, ...section, ...(position?.after ? [position.after] : [])]
  const isKnown = (text: string): boolean => known.some((each) => textMatcher(each, values)(text))
  const isGiven = Object.values(given).some(
    (value) => value !== '' && holdsWords(key.toLowerCase(), value.toLowerCase()),
  )
  if (isKnown(key) || isGiven) return undefined
  const isNew = (name: string): boolean => now.includes(name) && !isKnown(name)
  const hasLostOne = beside.some((name) => !now.some(textMatcher(name, values)))
  const isOther = peerControls ? [key, ...peerControls].some(isNew) : isNew(key) && hasLostOne
  return isOther ? key : undefined
}
