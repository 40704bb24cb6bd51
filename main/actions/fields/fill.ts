/** Puts text into a field as a person would, and reads it back. `type`, `select` and `comment` share this. */

import { type PageElement, unlessHidden } from '#main/browser/element'
import { ActionError, failIfBlocked, unlessGone } from '#main/browser/errors'
import type { FieldReading, FieldState } from '#main/browser/in-page/act/fields'
import { charactersOf, press, typeText } from '#main/browser/input/keyboard'
import { click } from '#main/browser/input/pointer'
import { focusedElement } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import { placeholdersIn } from '#main/secrets/placeholders'
import { valueForInput } from '#main/values/field-values'
import { REDACTED } from '#shared/secrets'
import { type Alteration, alterationsInEditor, alterationsOf, bare, isSubsequence } from '#shared/text/alterations'
import { quote } from '#shared/text/quote'
import type { Typed } from '../definition.ts'
import { credentialEntry, type TextInput } from './credential-entry.ts'

const VALUE_EXAMPLES: Record<string, string> = {
  week: '2031-W10',
  color: '#1a2b3c',
  range: 'a number on one of its steps',
}

/** The report never holds a secret field's value. */
export interface Filled {
  report: string
  /** Absent when the field cannot be read back as a whole. */
  typed?: Typed
}

const stateOf = (turn: Turn, { document, id }: PageElement): Promise<FieldState> => turn.ask(document, 'fieldState', id)

/** Gives the field the focus, and returns the field that has it then: a click may put an editor in its place. */
export async function enter(turn: Turn, field: PageElement, state: FieldState): Promise<PageElement> {
  // Asked from the top, since a frame has an active element even while the focus is elsewhere.
  const earlier = await focusedElement(turn)
  if (earlier?.ref === field.ref && !field.point) return field
  await click(turn, field).catch(unlessHidden)
  await turn.settle()
  const focused = await focusedElement(turn)
  if (focused?.facts.isField && focused.ref !== earlier?.ref) return focused
  await turn.tell(field.document, 'focus', field.id)
  if (!(await stateOf(turn, field)).focused && state.kind !== 'keys')
    throw new ActionError(`Nothing was typed: ${field.label} does not take the focus.`)
  return field
}

/** One box of a code holds one character, and the page may take a moment to move on to the next. */
async function typeAcrossBoxes(turn: Turn, field: PageElement, entry: TextInput): Promise<string> {
  for (const [index, character] of charactersOf(entry.text).entries()) {
    if (!(await turn.ask(field.document, 'makeRoom')))
      throw new ActionError(`Only ${index} characters fit ${field.label} and the boxes after it.`)
    await entry.write(character)
    await turn.settle()
  }
  return 'It went into the row of boxes.'
}

const read = (turn: Turn, { document, id }: PageElement): Promise<FieldReading> =>
  turn.ask(document, 'fieldReading', id)

/** Whether the page has lost some or all of the text, as opposed to rewriting it or moving it elsewhere. */
function wasLost(text: string, before: FieldReading, after: FieldReading): boolean {
  const [typed, held] = [bare(text), bare(after.value)]
  if (typed === '') return text === '' && before.value !== '' && after.value === before.value && held !== ''
  if (held.includes(typed) || (!after.focused && held !== '' && after.value !== before.value)) return false
  const isOnlyFormatted = alterationsOf(text, after.value).includes('format')
  if (isOnlyFormatted || (after.value !== before.value && !isSubsequence(held, typed))) return false
  const timesShown = ({ around }: FieldReading): number => bare(around).split(typed.slice(-20)).length - 1
  return timesShown(after) <= (after.kind === 'lines' ? 0 : timesShown(before))
}

/** Block editors take the first select-all to mean one paragraph. */
function hasLeftovers(text: string, before: FieldReading, after: FieldReading): boolean {
  const rest = bare(after.value).replace(bare(text), '')
  return (
    after.kind === 'lines' &&
    rest !== '' &&
    rest !== bare(after.value) &&
    bare(before.value).includes(rest.slice(0, 20))
  )
}

async function clear(
  turn: Turn,
  field: PageElement,
  { presses, deletes }: { presses: number; deletes: boolean },
): Promise<void> {
  await press(turn, 'ControlOrMeta+a', presses)
  await turn.tell(field.document, 'selectAll', field.id)
  if (deletes) await press(turn, 'Delete')
}

function refusal({ kind }: FieldState): string | undefined {
  if (kind === 'select') return 'takes one of its options. Use select'
  if (kind === 'steps') return 'takes no text. Click it, and press the arrow keys'
  return kind === 'none' ? 'is not a field' : undefined
}

/** The text as the field wants it. A number field would drop a comma without a word, and keep the digits. */
function written(
  { text, isSecret }: TextInput,
  field: PageElement,
  { inputType }: FieldState,
  isWhole: boolean,
): string {
  const reading = valueForInput(inputType, text, { now: new Date() })
  if ('value' in reading) return reading.value
  if (!isWhole && /^[-.\d]*$/.test(text)) return text
  throw new ActionError(`Nothing was typed into ${field.label}: ${isSecret ? 'It takes a number.' : reading.problem}`)
}

async function setValue(turn: Turn, field: PageElement, text: string, before: FieldState): Promise<Filled> {
  await turn.tell(field.document, 'focus', field.id)
  const value = await turn.tell(field.document, 'setValue', field.id, text.trim())
  if (value === null) {
    const example = VALUE_EXAMPLES[before.inputType]
    throw new ActionError(`${quote(text)} does not fit ${field.label}.${example ? ` Give it as ${example}.` : ''}`)
  }
  await turn.settle()
  const after = await stateOf(turn, field).catch(unlessGone)
  if (!after) return { report: '' }
  if (after.value !== value && after.value === before.value)
    throw new ActionError(`The page put ${field.label} back to ${quote(before.value)}.`)
  const alterations: Alteration[] = after.value === value ? [] : [after.value === '' ? 'emptied' : 'meaning']
  return {
    report: `It now holds ${quote(after.value)}.`,
    typed: { field, text: value, value: after.value, isSecret: false, alterations },
  }
}

/** For text that was not lost. What is missing of it has gone elsewhere: into a tag, or into the next field. */
function alterationsOfKept(text: string, after: FieldReading): Alteration[] {
  if (after.inputType === '') return alterationsInEditor(text, after.value)
  if (!after.focused && after.value !== text && text.startsWith(after.value)) return ['rewrite']
  return alterationsOf(text, after.value).map((each) => (each === 'cut' ? 'rewrite' : each))
}

/** With `replace` off, the text goes in at the caret. */
export async function fill(
  turn: Turn,
  target: PageElement,
  given: string,
  { replace, mayHoldCredential = false }: { replace: boolean; mayHoldCredential?: boolean },
): Promise<Filled> {
  const holdsCredential = placeholdersIn(given).length > 0
  if (holdsCredential && !mayHoldCredential)
    throw new ActionError(
      'Nothing was typed: a username, a password or a code is filled in by type, and by no other action.',
    )
  if (given.includes(REDACTED))
    throw new ActionError(
      `Nothing was typed: ${REDACTED} stands for something hidden. Only a {{secret:…}} can be typed.`,
    )
  const aimedAt = await target.sibling(target.facts.fieldId)
  const state = await stateOf(turn, aimedAt)
  await aimedAt.refuseIfDisabled('Nothing was typed')
  if (refusal(state)) throw new ActionError(`Nothing was typed: ${aimedAt.label} ${refusal(state)}.`)
  // Some fields are read-only until they have the focus, to keep autofill out.
  const field = state.kind === 'value' ? aimedAt : await enter(turn, aimedAt, state).catch(failIfBlocked)
  const before = await read(turn, field).catch(failIfBlocked)
  if (before.readOnly) throw new ActionError(`Nothing was typed: ${field.label} is read-only.`)
  let inBurst = turn.isHurried && replace && !holdsCredential && !before.isBox
  const entry: TextInput = holdsCredential
    ? await credentialEntry(turn, given, field, before)
    : { text: given, isSecret: field.facts.secret, write: (part) => typeText(turn, part, { inBurst }) }
  const { isSecret } = entry
  const text = written(entry, field, before, replace || before.kind === 'value')
  if (before.kind === 'value') return setValue(turn, field, text, before)
  if (before.kind === 'line' && /[\r\n]/.test(text)) {
    throw new ActionError(`Nothing was typed: ${field.label} holds one line. To submit it, press Enter afterwards.`)
  }
  if (isSecret) turn.workspace.redactor.add(text)
  if (before.kind === 'keys') return typeText(turn, text).then(() => ({ report: '' }))

  const isTooLong = text.length > (before.maxLength ?? Infinity)
  // What does not fit may be meant to run on into the next field.
  if (isTooLong) inBurst = false
  const isComparable = replace || before.value === ''
  for (let attempt = 1; ; attempt++) {
    // In a row of boxes, deleting in an empty one moves to the one before.
    if (replace && !(inBurst && before.kind === 'line' && before.value === ''))
      await clear(turn, field, { presses: attempt, deletes: text === '' || before.value !== '' || attempt > 1 })
    if (before.isBox && isTooLong) return { report: await typeAcrossBoxes(turn, field, entry) }
    await entry.write(text)
    // A page that saves while it is typed into must not send another number.
    if (isComparable && !isSecret) field.document.call('watchValue', field.id, text).catch(() => {})

    const { requested } = await turn.settle()
    const after = await read(turn, field).catch(unlessGone)
    if (!after) return { report: '' }
    const holds = isSecret ? '' : `It now holds ${quote(turn.workspace.redactor.text(after.value))}.`
    // A field that works between keys, as a mask may, gets them again one by one.
    const wasTooQuick = inBurst && before.kind === 'line' && after.focused && after.value !== text
    inBurst = false
    const isWrong = wasTooQuick || wasLost(text, before, after) || (replace && hasLeftovers(text, before, after))
    if (!isWrong) {
      const typed = { field, text, isSecret, value: after.value, alterations: alterationsOfKept(text, after) }
      const isAsTyped =
        after.value === entry.text || (before.kind === 'lines' && (!isComparable || typed.alterations.length === 0))
      const report = isAsTyped ? '' : holds
      return { report, typed: isComparable ? typed : undefined }
    }
    if (isTooLong) throw new ActionError(`Only ${before.maxLength} characters fit ${field.label}. ${holds}`)
    // A field that empties itself after a request has sent its text, which must not be sent again.
    if (requested && after.value === '') {
      const typed: Typed = { field, text, isSecret, value: '', alterations: ['emptied'] }
      return {
        report: 'The page took the text and emptied the field.',
        typed: isComparable && before.inputType !== '' ? typed : undefined,
      }
    }
    if (attempt === 2 || !replace) throw new ActionError(`The page did not keep the text in ${field.label}. ${holds}`)
    await turn.tell(field.document, 'focus', field.id)
  }
}
