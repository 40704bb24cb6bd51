/** A page can only guess that a field takes a username or a one-time code. The moves around it settle that. */

import type { SecretField } from '#shared/model/recordings'
import type { Capture } from './capture.ts'

/** Such as Next, "Remember me", "Show password" and Sign in. */
const MOST_MOVES_BETWEEN = 4

type Guessed = Pick<Capture, 'entry' | 'action' | 'before'>

/** The entries of the typing nearest to a move on one side, looking past mended attempts of its own kind. */
function nearest(side: Guessed[], own: SecretField): Guessed | undefined {
  const index = side.findIndex(({ action, entry }) => action?.type === 'type' && entry !== own)
  const between = side.slice(0, index).filter(({ entry }) => entry !== own)
  return index >= 0 && between.length <= MOST_MOVES_BETWEEN ? side[index] : undefined
}

export function entryAt(moves: Guessed[], index: number): SecretField | undefined {
  const move = moves[index]
  if (move?.entry !== 'username' && move?.entry !== 'totp') return move?.entry
  const earlier = nearest(moves.slice(0, index).reverse(), move.entry)
  if (move.entry === 'totp') {
    const opensRecording = !earlier && index <= 1
    return earlier?.entry === 'password' || earlier?.entry === 'username' || opensRecording ? 'totp' : 'secret'
  }
  const [later] = moves.slice(index + 1, index + 2 + MOST_MOVES_BETWEEN).filter(({ action }) => action?.type === 'type')
  const isMended = earlier?.entry === 'password' && earlier.before.url === move.before.url
  return later?.entry === 'password' || later?.entry === 'totp' || isMended ? 'username' : undefined
}
