/** Which moves make up one sign-in. */

import { isIn } from '#main/actions/traits'
import { Words } from '#main/policy/words'
import { isOfAccount, placeholdersIn } from '#main/secrets/placeholders'
import type { Move } from '#shared/model/recordings'
import { originOf, withoutQuery } from '#shared/text/address'

/** Those of a sign-in that enter nothing, such as "Next" and "Remember me", come no more than this many in a row. */
const MOST_MOVES_BETWEEN_ENTRIES = 3

const wordsOf = (move: Move | undefined): Words => new Words(move?.target?.name ?? '')
const accountOf = ({ action }: Move): string | undefined => placeholdersIn(String(action.text)).find(isOfAccount)?.name
export const isSignInEntry = (move: Move | undefined): boolean => move?.entry !== undefined && move.entry !== 'secret'

/** After a password, another try is made on the same site and as the same account. A code may be asked for anywhere. */
function beginsAnother(earlier: Move[], move: Move): boolean {
  const at = earlier.findLastIndex(({ entry }) => entry === 'password')
  const password = earlier[at]
  if (!password || move.entry === 'totp') return false
  const opensOther = ({ action }: Move): boolean => action.type === 'tab' || action.url !== undefined
  const wentElsewhere = earlier.slice(at).some(opensOther) && withoutQuery(move.url) !== withoutQuery(password.url)
  const isOtherAccount = (accountOf(move) ?? accountOf(password)) !== accountOf(password)
  return originOf(move.url) !== originOf(password.url) || wentElsewhere || isOtherAccount
}

/** The moves of the sign-in that has its first entry at `first`: from the link that led to it, to its last button. */
export function signInAround(moves: Move[], first: number): { from: number; to: number } | undefined {
  let last = first
  for (let index = first + 1; index <= last + MOST_MOVES_BETWEEN_ENTRIES + 1; index++) {
    const move = moves[index]
    if (!move || !isSignInEntry(move)) continue
    if (beginsAnother(moves.slice(first, index), move)) break
    last = index
  }
  if (!moves.slice(first, last + 1).some(({ entry }) => entry === 'password' || entry === 'totp')) return undefined

  const submits = (move: Move): boolean =>
    move.expects.leaves ?? (move.action.key === 'Enter' || move.target?.role === 'button')
  const offset = moves.slice(last, last + MOST_MOVES_BETWEEN_ENTRIES + 1).findIndex(submits)
  const to = last + Math.max(0, offset)
  // A password that confirms a deletion or a payment is no sign-in, and must not be skipped as one.
  if (/^(pay|delete)$/.test(wordsOf(moves[to]).stake ?? '')) return undefined

  const before = (index: number): Move | undefined => moves[index - 1]
  let from = first
  if (
    moves[from]?.entry === 'password' &&
    isIn(before(from)?.action, 'typing') &&
    before(from)?.url === moves[from]?.url
  )
    from--
  while (
    isIn(before(from)?.action, 'click') &&
    (wordsOf(before(from)).has('signsIn') || before(from)?.target?.role === 'textbox')
  )
    from--
  return { from, to }
}
