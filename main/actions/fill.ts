/** Puts text into a field as a person would, and reads it back. `type`, `select` and `comment` share this. */

import { type PageElement, unlessTuckedAway } from '#main/browser/element'
import { ActionError, unlessGone } from '#main/browser/errors'
import type { FieldState } from '#main/browser/in-page/fields'
import { charactersOf, press, typeText } from '#main/browser/keyboard'
import { focusedElement } from '#main/browser/locate'
import { click } from '#main/browser/pointer'
import type { Turn } from '#main/browser/turn'
import { quote } from './wording.ts'

const VALUE_EXAMPLES: Record<string, string> = {
  date: '2031-03-09',
  time: '17:45',
  'datetime-local': '2031-03-09T17:45',
  month: '2031-03',
  week: '2031-W10',
  color: '#1a2b3c',
  range: 'a number on one of its steps',
}

/** Masks add and drop separators and change case, none of which loses what was typed. */
const bare = (text: string): string => text.replace(/[^\p{L}\p{N}\p{Extended_Pictographic}]/gu, '').toLowerCase()

function isSubsequence(part: string, whole: string): boolean {
  let position = 0
  for (const character of whole) if (part.startsWith(character, position)) position += character.length
  return position === part.length
}

const stateOf = (turn: Turn, { document, id }: PageElement): Promise<FieldState> => turn.ask(document, 'fieldState', id)

/** Gives the field the focus, and returns the field that has it then: a click may put an editor in its place. */
async function enter(turn: Turn, field: PageElement, state: FieldState): Promise<PageElement> {
  if (state.focused && !field.point) return field
  await click(turn, field).catch(unlessTuckedAway)
  await turn.settle()
  const focused = await focusedElement(turn)
  if (focused?.facts.isField) return focused
  await turn.tell(field.document, 'focus', field.id)
  if (!(await stateOf(turn, field)).focused && state.kind !== 'keys')
    throw new ActionError(`Nothing was typed: ${field.label} does not take the focus.`)
  return field
}

/** One box of a code holds one character, and the page may take a moment to move on to the next. */
async function typeAcrossBoxes(turn: Turn, { document }: PageElement, text: string): Promise<boolean> {
  for (const character of charactersOf(text)) {
    if (!(await turn.ask(document, 'makeRoom'))) return false
    await typeText(turn, character)
    await turn.settle()
  }
  return true
}

/** Whether the page has lost some or all of the text, as opposed to rewriting it or moving it elsewhere. */
async function wasLost(
  turn: Turn,
  field: PageElement,
  text: string,
  before: FieldState,
  after: FieldState,
): Promise<boolean> {
  const [typed, held] = [bare(text), bare(after.value)]
  if (typed === '') return text === '' && before.value !== '' && after.value === before.value && held !== ''
  if (held.includes(typed) || (!after.focused && held !== '' && after.value !== before.value)) return false
  const hasSameNumber = after.value.trim() !== '' && Number(after.value) === Number(text)
  if (hasSameNumber || (after.value !== before.value && !isSubsequence(held, typed))) return false
  // A tag field, and a code editor, show the text beside the field itself.
  return !bare(await turn.ask(field.document, 'textAround', field.id)).includes(typed.slice(-20))
}

async function setValue(
  turn: Turn,
  field: PageElement,
  text: string,
  { inputType, value: before }: FieldState,
): Promise<string> {
  await turn.tell(field.document, 'focus', field.id)
  if (!(await turn.tell(field.document, 'setValue', field.id, text.trim()))) {
    throw new ActionError(`${quote(text)} does not fit ${field.label}. Give it as ${VALUE_EXAMPLES[inputType]}.`)
  }
  await turn.settle()
  const after = await stateOf(turn, field).catch(unlessGone)
  if (after?.value === before && before !== text.trim().toLowerCase() && !text.includes(before || '\0')) {
    throw new ActionError(`The page put ${field.label} back to ${quote(before)}.`)
  }
  return after ? `It now holds ${quote(after.value)}.` : ''
}

/** With `replace` off, the text goes in at the caret. Returns a report, which never holds a secret field's value. */
export async function fill(
  turn: Turn,
  target: PageElement,
  text: string,
  { replace }: { replace: boolean },
): Promise<string> {
  let field = await target.sibling(await turn.ask(target.document, 'fieldFor', target.id))
  let before = await stateOf(turn, field)
  if (before.disabled) throw new ActionError(`Nothing was typed: ${field.label} is disabled.`)
  if (before.kind === 'select')
    throw new ActionError(`Nothing was typed: ${field.label} takes one of its options. Use select.`)
  if (before.kind === 'none') throw new ActionError(`Nothing was typed: ${field.label} is not a field.`)
  if (before.kind !== 'value') {
    // Some fields are read-only until they have the focus, to keep autofill out.
    field = await enter(turn, field, before)
    before = await stateOf(turn, field)
  }
  if (before.readOnly) throw new ActionError(`Nothing was typed: ${field.label} is read-only.`)
  if (before.kind === 'value') return setValue(turn, field, text, before)
  if (before.kind === 'line' && /[\r\n]/.test(text)) {
    throw new ActionError(`Nothing was typed: ${field.label} holds one line. To submit it, press Enter afterwards.`)
  }
  if (field.facts.secret) turn.workspace.redactor.add(text)
  if (before.kind === 'keys') return typeText(turn, text).then(() => '')

  const { maxLength } = before
  for (let attempt = 1; ; attempt++) {
    if (replace) {
      await press(turn, 'ControlOrMeta+a')
      await turn.tell(field.document, 'selectAll', field.id)
      // In a row of boxes, Backspace in an empty one moves to the one before.
      if (text === '' || before.value !== '' || attempt > 1) await press(turn, 'Delete')
    }
    if (maxLength !== null && maxLength <= 4 && text.length > maxLength) {
      if (await typeAcrossBoxes(turn, field, text)) return 'It went into the row of boxes.'
    } else await typeText(turn, text)

    const { requested } = await turn.settle()
    const after = await stateOf(turn, field).catch(unlessGone)
    if (!after) return ''
    const holds = field.facts.secret ? '' : `It now holds ${quote(turn.workspace.redactor.text(after.value))}.`
    if (!(await wasLost(turn, field, text, before, after)))
      return after.value === text || before.kind === 'lines' ? '' : holds
    if (maxLength !== null && text.length > maxLength)
      throw new ActionError(`Only ${maxLength} characters fit ${field.label}. ${holds}`)
    // A field that empties itself after a request has sent its text, which must not be sent again.
    if (requested && after.value === '') return 'The page took the text and emptied the field.'
    if (attempt === 2 || !replace) throw new ActionError(`The page did not keep the text in ${field.label}. ${holds}`)
    await turn.tell(field.document, 'focus', field.id)
  }
}
