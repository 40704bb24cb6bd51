/** Joins the captures that are one move: a click and the typing that follows it, two clicks, a key that is repeated. */

import type { Action } from '#shared/model/actions'
import { type Capture, isOfType, isSecret, shareElement } from './capture.ts'

const MOST_RAW = 50
/** As many as one `press` takes. */
const MOST_PRESSES = 200
/** Each of these may do something that a replay should check by itself. */
const NEVER_REPEATED = /Enter|Space|Delete/

export type Done = Capture & { action: Action }

function absorbing(first: Done, second: Done, changes: Partial<Done> = {}): Done {
  const { id, at, before, keyframe, boxInKeyframe } = first
  const folded = { at, type: first.action.type, detail: typeof first.action.key === 'string' ? first.action.key : '' }
  const raw = [...first.raw, ...(first.action.type === second.action.type ? [] : [folded]), ...second.raw]
  return { ...second, id, at, before, keyframe, boxInKeyframe, raw, ...changes }
}

function typingAfter(first: Done, second: Done): Done | undefined {
  // The picture of a Tab shows the field that it left.
  if (first.onlyLeavesField)
    return absorbing(first, second, { keyframe: second.keyframe, boxInKeyframe: second.boxInKeyframe })
  if (second.action.atCaret || !shareElement(first, second) || first.action.button) return undefined
  const edited = second.edited && (isOfType(first, 'type') ? first : second).edited
  return isOfType(first, 'click') || isOfType(first, 'type')
    ? absorbing(first, second, { target: first.target, held: first.held ?? second.held, edited })
    : undefined
}

function joined(first: Done, second: Done): Done | undefined {
  const [a, b] = [first.action, second.action]
  if (first.meant && !second.completesLast) return undefined
  if (second.completesLast && a.type === 'click') {
    const { target, elements, document, frames } = first
    return absorbing(first, second, { target, elements, document, frames, meant: first.meant, completesLast: false })
  }
  if (first.before.tab !== second.before.tab) return undefined
  if (b.type === 'type' && (first.before.url === second.before.url || a.type === 'type'))
    return typingAfter(first, second)
  if (a.type !== b.type || first.before.url !== second.before.url) return undefined

  const times = Number(a.times ?? 1) + 1
  if (b.type === 'press' && a.key === b.key && !NEVER_REPEATED.test(String(b.key)) && times <= MOST_PRESSES)
    return absorbing(first, second, { action: { ...b, times }, target: first.target })
  if (!shareElement(first, second)) return undefined
  if (b.type === 'select' && second.replaces) return absorbing(first, second)
  if (b.type === 'scroll' && b.direction && a.direction === b.direction)
    return absorbing(first, second, { action: { ...b, amount: Number(a.amount) + Number(b.amount) } })
  return undefined
}

/** What was typed into a field before it turned out to be a secret one is secret too. */
function withEarlierSecrets(captures: Capture[]): Capture[] {
  const secrets = captures.filter(isSecret)
  return captures.map((capture) => {
    const secret =
      isOfType(capture, 'type') && !isSecret(capture) && secrets.find((each) => shareElement(each, capture))
    return secret ? { ...capture, action: secret.action, entry: secret.entry, elements: secret.elements } : capture
  })
}

function append(moves: Done[], move: Done): void {
  const last = moves.at(-1)
  const both = last && joined(last, move)
  if (!both) return void moves.push(move)
  moves.pop()
  append(moves, both)
}

/** Takes captures in the order of their time. */
export function fold(captures: Capture[]): Done[] {
  const moves: Done[] = []
  let raw: Capture['raw'] = []
  for (const capture of withEarlierSecrets(captures)) {
    raw = [...raw, ...capture.raw]
    if (!capture.action) continue
    append(moves, { ...capture, action: capture.action, raw })
    raw = []
  }
  return moves.map((move) => ({ ...move, raw: move.raw.toSorted((a, b) => a.at - b.at).slice(-MOST_RAW) }))
}
