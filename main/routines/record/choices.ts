/** Makes one move of all that went into choosing a suggestion or a day: opening, typing, arrows, turning months. */

import { isDeepStrictEqual } from 'node:util'
import { isIn } from '#main/actions/traits'
import { placeholdersIn } from '#main/secrets/placeholders'
import { distinct } from '#main/writes/likeness'
import type { Meaning, Move } from '#shared/model/recordings'

const holdsSecret = ({ entry, action }: Move): boolean => !!entry || placeholdersIn(String(action.text)).length > 0

/** Where the moves begin that led up to the meaning. Waiting and scrolling between them belong to them. */
function startOf(earlier: Move[], { action: meant, since }: Meaning): number {
  let start = earlier.length
  for (const [index, move] of [...earlier.entries()].toReversed()) {
    const { serial, action, expects } = move
    // A calendar's month may be chosen from a list.
    if (action.type === 'set_date' || (action.type === 'choose' && meant.type === 'choose')) break
    if (expects.tab || expects.download || expects.dialog) break
    if (serial === undefined ? !isIn(action, 'wait', 'movement') : serial < since) break
    if (serial !== undefined) start = index
  }
  return start
}

function joined<Made extends Move>(leadUp: Made[], last: Made, meant: Meaning): Made {
  const { action, since, beganAtField, hasNamesakes } = meant
  const [first] = leadUp
  // A field may go by another name while it is open.
  const target = (beganAtField && first?.serial === since && first.target) || meant.target
  const search = leadUp.findLast((move) => isIn(move.action, 'typing'))?.action.text
  // How often a list or a month is asked for differs from run to run.
  const lookups = leadUp.flatMap(({ writes = [] }) => writes.map((write) => ({ ...write, optional: true as const })))
  return {
    ...last,
    action: {
      ...action,
      ...(action.type === 'choose' && search ? { search } : {}),
      ...(hasNamesakes && { shownAs: '[option]' }),
      ...(last.action.consequential === true && { consequential: true }),
    },
    target: target && { ...target, frames: last.target?.frames },
    url: (first ?? last).url,
    expects: { ...last.expects, on: undefined },
    writes: last.writes && distinct([...last.writes, ...lookups]),
    meant: undefined,
  }
}

export function withChoices<Made extends Move>(moves: Made[]): Made[] {
  const result: Made[] = []
  for (const move of moves) {
    const { meant } = move
    const start = meant ? startOf(result, meant) : result.length
    if (!meant || result.slice(start).some(holdsSecret)) {
      result.push(move)
      continue
    }
    const leadUp = result.splice(start)
    const choice = joined(leadUp, move, meant)
    const last = result.at(-1)
    // Who opens the same calendar again corrects the date. The second day of a range is picked while it is still open.
    const isCorrection =
      last?.action.type === 'set_date' &&
      !last.writes?.length &&
      leadUp[0]?.serial === meant.since &&
      choice.target &&
      isDeepStrictEqual(last.target, choice.target)
    result.splice(isCorrection ? -1 : result.length, 1, choice)
  }
  return result
}
