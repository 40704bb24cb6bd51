/** Who changes a part of a long text means that part. Typing all of it again would undo what others have written since. */

import type { Action } from '#shared/model/actions'
import type { Move } from '#shared/model/recordings'

const sharedCount = (a: string[], b: string[]): number => [...a, undefined].findIndex((line, at) => line !== b[at])

/** The lines that differ, with as many around them as it takes to tell the place. */
function editOfLines(before: string, after: string): Action {
  const [was, now] = [before.split('\n'), after.split('\n')]
  let head = sharedCount(was, now)
  let tail = Math.min(sharedCount(was.toReversed(), now.toReversed()), was.length - head, now.length - head)
  // With the line breaks around them, so that "Opens at 9" is not found in "Opens at 9:30".
  const between = (lines: string[]): string =>
    [...(head > 0 ? [''] : []), ...lines.slice(head, lines.length - tail), ...(tail > 0 ? [''] : [])].join('\n')
  const tellsPlace = (old: string): boolean => old.trim() !== '' && before.indexOf(old) === before.lastIndexOf(old)
  while (!tellsPlace(between(was)) && head + tail > 0) {
    if (head > 0) head--
    else tail--
  }
  return { type: 'edit', old: between(was), text: between(now) }
}

/** The action that repeats a move. Undefined if the text was left as it had been. */
export function asEdit({ action, edited, entry }: Pick<Move, 'action' | 'edited' | 'entry'>): Action | undefined {
  if (!edited || entry || action.type !== 'type') return action
  const text = String(action.text)
  if (text === edited) return undefined
  if (!text.startsWith(edited)) return editOfLines(edited, text)
  // What began a line must do so after a text that does not end in a line break, too.
  return { type: 'edit', text: text.slice(edited.replace(/\n$/, '').length) }
}

export function withEdits(moves: Move[]): Move[] {
  return moves.flatMap((move) => {
    const action = asEdit(move)
    return action ? { ...move, action } : []
  })
}
