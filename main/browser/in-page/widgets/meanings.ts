/**
 * Says what a click or a key comes to in a list of suggestions or a calendar, and which earlier moves only led up to it.
 * It is told of each move just before that is made, whether by the agent or by the person.
 */

import type { Action } from '#shared/model/actions'
import type { Meaning, Move } from '#shared/model/recordings'
import { elementOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { CONTROL_ROLES, roleOf } from '../dom/roles.ts'
import { contains, lineage } from '../dom/tree.ts'
import { recentlyChanged } from '../observe/quiet.ts'
import { contentOf, isTextInput } from '../record/fields.ts'
import { isSecretField } from '../secrets/fields.ts'
import { CHOOSING_KEY, type KeyedChoice, suggestionClicked, suggestionKeyed } from './chosen-suggestion.ts'
import { dayPicked } from './picked-day.ts'
import { TEXT_INPUT } from './popups.ts'
import { listUnder } from './suggestions.ts'
import { type Noted, trail } from './trail.ts'

const MOST_REMEMBERED = 500

/** Set while the last move is a key that may have chosen something. */
let keyed: KeyedChoice | undefined

export type Understanding = Pick<Move, 'serial' | 'meant' | 'held'>

/** A page may listen for clicks far above what was `hit`. */
export function understand(subject: Element, action: Action, hit?: Element | null): Understanding {
  const element = hit && !CONTROL_ROLES.has(roleOf(subject)) && contains(subject, hit) ? hit : subject
  const last = trail.at(-1)
  last?.changed.push(...recentlyChanged())
  // These open nothing for good, and a hover is reported only after the moves that followed it.
  if (/^(hover|scroll)$/.test(action.type)) return {}
  const serial = Math.max(Date.now(), (last?.serial ?? 0) + 1)
  const hadList = matches(element, TEXT_INPUT) && listUnder(element) !== undefined
  const own: Noted = { serial, action, subject, element, wrappers: [...lineage(element)], changed: [], hadList }
  const isClick = action.type === 'click' && (action.button ?? 'left') === 'left'
  const isKey = action.type === 'press' && CHOOSING_KEY.test(String(action.key))
  const isPressed = isClick || (isKey && action.key !== 'Tab' && !matches(element, TEXT_INPUT))
  const pressed = isPressed ? (dayPicked(own) ?? suggestionClicked(own)) : undefined
  keyed = isKey && !pressed ? suggestionKeyed(own) : undefined
  if (pressed) own.action = pressed.action
  if (trail.push(own) > MOST_REMEMBERED) trail.shift()
  const isFilled = action.type === 'type' && isTextInput(subject) && !isSecretField(subject)
  return { serial, meant: pressed ?? keyed?.likely, held: isFilled ? contentOf(subject) : undefined }
}

export const understandMove = (id: number, action: Action): Understanding => understand(elementOf(id), action)

/** Once the page has answered the last move. Undefined if that was no key in a list, and null if it chose nothing. */
export function keyMeant(): Meaning | null | undefined {
  const [last, meant] = [trail.at(-1), keyed && (keyed.verdict() ?? null)]
  if (last && meant) last.action = meant.action
  keyed = undefined
  return meant
}
