/** Chooses among the elements that have a description's role, name and place, or declines to. */

import type { Sighting } from '#main/browser/in-page/match/sightings'
import { plain, textMatcher } from '#main/browser/in-page/match/wording'
import type { Description } from '#shared/model/descriptions'
import { neighboursKept, objectionTo, tally } from './agreement.ts'
import type { Bound } from './bind.ts'

/** `doubt` is the end of a sentence that says why none was chosen. It is undefined if no candidate is the target. */
export type Choice<Seen> = { chosen: Seen } | { doubt: string | undefined }

function hasDistinguishingSignal({ wanted, values }: Bound, seen: Description): boolean {
  const { toldBy } = wanted
  if (!toldBy) return true
  const [before = '', now = ''] = [wanted[toldBy], seen[toldBy]]
  if (/\{\{|\[(any|username|secret)\]/.test(before)) return textMatcher(before, values)(now)
  return toldBy === 'name' ? plain(before) === plain(now) : before === now
}

function byPosition<Seen extends Sighting>(bound: Bound, twins: Seen[]): Choice<Seen> {
  const { index = 0, of, after } = bound.wanted.position ?? {}
  if (after !== undefined) {
    const [chosen, other] = twins.filter((twin) => textMatcher(after, bound.values, { isKey: true })(twin.after))
    return chosen && !other ? { chosen } : { doubt: `${other ? 'several come' : 'none comes'} after the same text` }
  }
  const chosen = twins[index]
  if (!chosen || twins.length !== of) return { doubt: `it was one of ${of} alike, and now there are ${twins.length}` }
  const hasMoved = twins.some((twin) => neighboursKept(bound, twin) > neighboursKept(bound, chosen))
  return hasMoved ? { doubt: `the ${of} that are alike have changed places` } : { chosen }
}

/** Drops a new element of the same name only if it is plainly something else. A copy stays a rival. */
function withoutUnrelated<Seen extends Sighting>(bound: Bound, all: Seen[]): Seen[] {
  if (bound.wanted.row) return all

  const isKnown = (seen: Seen): boolean => tally(bound, seen).against === 0 && tally(bound, seen).agreeing > 1
  const isUnrelated = (seen: Seen): boolean => tally(bound, seen).agreeing === 0 && tally(bound, seen).against > 0
  return all.some(isKnown) ? all.filter((seen) => !isUnrelated(seen)) : all
}

function theOnly<Seen extends Sighting>(bound: Bound, all: Seen[]): Choice<Seen> {
  const [chosen, ...others] = withoutUnrelated(bound, all)
  return chosen && others.length === 0 ? { chosen } : { doubt: `${others.length + 1} of them are alike` }
}

export function choose<Seen extends Sighting>(bound: Bound, all: Seen[]): Choice<Seen> {
  const { name, position } = bound.wanted
  const distinguished = all.filter((seen) => hasDistinguishingSignal(bound, seen))
  // Nameless elements all match by name, so one with a different icon is not counted as a rival.
  const rivals = name === '' && !position ? distinguished.filter((seen) => !objectionTo(bound, seen)) : distinguished
  if (rivals.length === 0) return { doubt: distinguished[0] && objectionTo(bound, distinguished[0]) }
  const choice = position ? byPosition(bound, rivals) : theOnly(bound, rivals)
  const doubt = 'chosen' in choice && objectionTo(bound, choice.chosen)
  return doubt ? { doubt } : choice
}
