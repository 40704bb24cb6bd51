import { z } from 'zod'
import type { PageElement } from '#main/browser/element'
import { ActionError, failIfBlocked, unlessGone } from '#main/browser/errors'
import { charactersOf, press, typeText } from '#main/browser/input/keyboard'
import type { Turn } from '#main/browser/turn'
import { placeholdersIn } from '#main/secrets/placeholders'
import { Target } from '#shared/model/actions'
import { editingInWords } from '#shared/model/steps/action'
import { REDACTED } from '#shared/secrets'
import { quote } from '#shared/text/quote'
import { defineAction } from '../definition.ts'
import { enter } from '../fields/fill.ts'

/** How much of the text on each side of a change is checked in an editor, which may draw only a part of a long one. */
const CHECKED = 200
const REPORTED = 40

/** The characters from `from` to `to` give way to `text`. */
interface Change {
  from: number
  to: number
  text: string
}

function sharedLength(a: string[], b: string[]): number {
  const differsAt = a.findIndex((each, index) => each !== b[index])
  return (differsAt < 0 ? a : a.slice(0, differsAt)).join('').length
}

/** Words that are given only to mark the place are not typed again, and so keep their format and their links. */
function smallestChange(at: number, old: string, text: string): Change {
  const head = sharedLength(charactersOf(old), charactersOf(text))
  const [oldRest = [], newRest = []] = [old, text].map((each) => charactersOf(each.slice(head)).toReversed())
  const tail = sharedLength(oldRest, newRest)
  return { from: at + head, to: at + old.length - tail, text: text.slice(head, text.length - tail) }
}

function changeOf(turn: Turn, field: PageElement, whole: string, old: string, text: string): Change {
  // Paragraphs are read with an empty line between them, which the editor does not hold.
  if (!whole.includes(old) && old.includes('\n\n'))
    return changeOf(turn, field, whole, old.replace(/\n+/g, '\n'), text.replace(/\n+/g, '\n'))
  // Whether a guess is part of a hidden secret must not show.
  const at = turn.workspace.redactor.text(whole).includes(old) ? whole.indexOf(old) : -1
  if (at < 0)
    throw new ActionError(`Nothing was changed: ${field.label} does not hold ${quote(old)}, letter for letter.`)
  if (whole.includes(old, at + 1))
    throw new ActionError(
      `Nothing was changed: ${field.label} holds ${quote(old)} more than once. Give more of the words around it.`,
    )
  return smallestChange(at, old, text)
}

/** A text that is to begin a line needs no line break where the last line is empty. */
function additionTo(whole: string, text: string): Change {
  return { from: whole.length, to: whole.length, text: whole.endsWith('\n') ? text.replace(/^\n(?=.)/s, '') : text }
}

async function focusText(turn: Turn, target: PageElement): Promise<{ field: PageElement; isEditor: boolean }> {
  const aimedAt = await target.sibling(target.facts.fieldId)
  await aimedAt.refuseIfDisabled('Nothing was changed')
  const state = await turn.ask(aimedAt.document, 'fieldState', aimedAt.id)
  if ((state.kind !== 'line' && state.kind !== 'lines') || aimedAt.facts.secret)
    throw new ActionError(`Nothing was changed: ${aimedAt.label} holds no text that can be edited.`)
  const field = await enter(turn, aimedAt, state)
  const { readOnly, inputType } = await turn.ask(field.document, 'fieldState', field.id)
  if (readOnly) throw new ActionError(`Nothing was changed: ${field.label} is read-only.`)
  return { field, isEditor: inputType === '' }
}

/** An editor may draw its true end only once the caret is there. */
async function goToEnd(turn: Turn, { document, id }: PageElement): Promise<void> {
  await turn.tell(document, 'moveCaretToEnd', id)
  for (const key of ['ControlOrMeta+a', 'ArrowDown']) {
    await press(turn, key)
    await turn.settle()
  }
}

/** An editor is offered lines as a paste, since one that has to read them back from the page can lose a line break. */
async function write(turn: Turn, { document }: PageElement, text: string, isEditor: boolean): Promise<void> {
  if (text === '') return press(turn, 'Delete')
  const isPasted = isEditor && text.includes('\n') && (await turn.tell(document, 'offerPaste', text))
  if (!isPasted) await typeText(turn, text)
}

/** Undefined if the change did not arrive as it was meant. An editor has its own ways with white space. */
function readBack(before: string, after: string, { from, to, text }: Change, isEditor: boolean): string | undefined {
  const plain = (each: string): string => (isEditor ? each.replace(/\s/g, '') : each)
  const meant = (reach: number): string =>
    plain(before.slice(Math.max(0, from - reach), from) + text + before.slice(to, to + reach))
  if (after === before) return undefined
  if (plain(after) === meant(Infinity)) return 'The rest of the text is as it was.'
  const isThere = isEditor && plain(after).includes(meant(CHECKED))
  return isThere ? 'It is changed. Further off, the editor shows other text than before.' : undefined
}

export const edit = defineAction({
  type: 'edit',
  description:
    "Change part of the target field's text and keep the rest: old, which must occur exactly once, becomes text. With no old, text is added at the end.",
  fields: Target.extend({ old: z.string().min(1).max(100_000).optional(), text: z.string().max(100_000) }),
  target: 'required',
  changes: 'page',
  category: 'typing',
  textFields: { old: 'text', text: 'text' },
  sentence: ({ old, text }, { label }) => editingInWords(old, text, label),
  async perform(turn, { old, text }, target) {
    if (placeholdersIn(text).length > 0 || text.includes(REDACTED))
      throw new ActionError('Nothing was changed: edit takes no secret. Give only the words beside it.')
    const { field, isEditor } = await focusText(turn, target).catch(failIfBlocked)
    const { document, id } = field
    if (field.facts.tag === 'input' && text.includes('\n'))
      throw new ActionError(`Nothing was changed: ${field.label} holds one line.`)
    if (isEditor && !old) await goToEnd(turn, field)
    const whole = await turn.ask(document, 'editableText', id)
    const change = old ? changeOf(turn, field, whole, old, text) : additionTo(whole, text)
    if (change.from === change.to && change.text === '') return { report: 'It reads so already.', wasSoAlready: true }

    if (!(await turn.tell(document, 'selectRange', id, change.from, change.to)))
      throw new ActionError(`Nothing was changed: ${field.label} takes only a whole value. Use type.`)
    // An editor learns of the selection by an event.
    await turn.ask(document, 'nextFrame')
    await write(turn, field, change.text, isEditor)
    await turn.settle()

    const after = await turn.ask(document, 'editableText', id).catch(unlessGone)
    if (after === null) return undefined
    const report = readBack(whole, after, change, isEditor)
    if (report) return report
    const there = turn.workspace.redactor.text(after).slice(Math.max(0, change.from - REPORTED))
    throw new ActionError(`The change was typed, but ${field.label} did not keep it so. It reads ${quote(there, 200)}.`)
  },
  mayWrite: ({ text }) => /[\r\n]/.test(String(text)),
  playwright({ action: { old, text } }, code) {
    const part = typeof old === 'string' ? code.text(old) : 'undefined'
    return [`await edit(${code.target}, ${part}, ${code.text(String(text))})`]
  },
})
