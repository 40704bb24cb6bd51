import { z } from 'zod'
import { secretInWords } from '../../secrets.ts'
import { REFORMATS } from '../../text/alterations.ts'
import { quote, quoteAll } from '../../text/quote.ts'
import { Action } from '../actions.ts'
import { Description, labelOf } from '../descriptions.ts'
import { TaughtWrite } from '../runs/writes.ts'
import { StepBase, type StepKind } from './kind.ts'

/** What came of an action when it was first done, and must come of it again. */
export const Expectation = z.object({
  /** The tab went on to another address. */
  leaves: z.literal(true).optional(),
  /** Another tab became the current one. */
  tab: z.literal(true).optional(),
  dialog: z.literal(true).optional(),
  download: z.literal(true).optional(),
  /** The state in which it left a checkbox or a switch. One that is in that state already is left alone. */
  on: z.boolean().optional(),
  /** The page answered with an error message, which otherwise stops a replay. */
  complaint: z.literal(true).optional(),
  /** What the field made of the typed text. Any other reformat stops a replay. Absent when there is no record. */
  reformats: z.array(z.enum(REFORMATS)).optional(),
})
export type Expectation = z.infer<typeof Expectation>

export const ActionStep = StepBase.extend({
  kind: z.literal('action'),
  /** Without a ref or coordinates: `target` and `to` stand for those. With `atCaret`, a `type` adds to its field. */
  action: Action,
  /** That of a key press is the element that had the focus. */
  target: Description.optional(),
  /** Where a drag drops. */
  to: Description.optional(),
  expects: Expectation.default({}),
  /** Skipped when its target is not there, as a cookie notice may not be. */
  optional: z.boolean().optional(),
  /** What it wrote when it was taught. Absent when there is no record, and its first write then asks. */
  writes: z.array(TaughtWrite).optional(),
})
export type ActionStep = z.infer<typeof ActionStep>

const SECRET = /^\{\{(?:secret:(.+)\.|(?=username|password|totp))(username|password|totp|new_password|shown)\}\}$/

function typing(text: unknown, field: string): string {
  if (text === '') return `Empty ${field}`
  const [, name, part] = SECRET.exec(String(text)) ?? []
  if (!part || (part === 'username' && !name)) return `Type ${quote(text)} into ${field}`
  return `Fill ${field} with ${name ? secretInWords({ name, field: part }) : `the ${part === 'totp' ? 'one-time code' : part}`}`
}

/** What an edit brings, without the text that only marks its place, and without a list's bullet. */
export function addedBy({ old, text }: Record<string, unknown>): string {
  const [mark, whole] = [typeof old === 'string' ? old : '', String(text)]
  const added = whole.startsWith(mark)
    ? whole.slice(mark.length)
    : whole.endsWith(mark)
      ? whole.slice(0, -mark.length)
      : whole
  return added.trim().replace(/^[-*•] +/, '')
}

export function editingInWords(old: unknown, text: unknown, field: string): string {
  if (!old) return `Add ${quote(text)} at the end of ${field}`
  return text === '' ? `Delete ${quote(old)} from ${field}` : `Change ${quote(old)} to ${quote(text)} in ${field}`
}

function clicking({ button, clicks }: ActionStep['action'], turnsOn: boolean | undefined): string {
  if (button === 'right') return 'Right-click'
  if (clicks === 2 || clicks === 3) return clicks === 2 ? 'Double-click' : 'Triple-click'
  return turnsOn === undefined ? 'Click' : `Switch ${turnsOn ? 'on' : 'off'}`
}

function scrolling({ direction, y }: ActionStep['action']): string {
  if (typeof y === 'number') return y === 0 ? 'to the top' : `to ${y} px`
  return y === 'bottom' ? 'to the bottom' : String(direction)
}

function actionSentence({ action, target, to, expects }: ActionStep): string {
  const selected = typeof action.selector === 'string' ? action.selector : undefined
  const label = target ? labelOf(target) : (selected ?? 'the page')
  switch (action.type) {
    case 'navigate':
    case 'open':
      return `Open ${String(action.url)}`
    case 'back':
      return 'Go back'
    case 'click':
      return `${clicking(action, expects.on)} ${label}`
    case 'hover':
      return `Hover over ${label}`
    case 'type':
      return typing(action.text, label)
    case 'edit':
      return editingInWords(action.old, action.text, label)
    case 'list_options':
      return `List the options of ${label}`
    case 'press':
      return `Press ${String(action.key)}${Number(action.times) > 1 ? ` ${Number(action.times)} times` : ''}${target ? ` in ${label}` : ''}`
    case 'set_date':
      return `Pick the date ${quote(action.date)} in ${target ? label : 'the calendar'}`
    case 'choose':
    case 'select':
      return `Choose ${quote(action.option)} in ${label}`
    case 'scroll':
      return `Scroll ${label} ${scrolling(action)}`
    case 'drag':
      return `Drag ${label}${to ? ` to ${labelOf(to)}` : ''}`
    case 'upload':
      return `Attach ${quoteAll([action.files].flat().map(String))} with ${label}`
    case 'dialog':
      if (!action.accept) return 'Dismiss the dialog'
      return action.text ? `Answer the dialog with ${quote(action.text)}` : 'Accept the dialog'
    case 'tab':
      return `${action.close ? 'Close' : 'Switch to'} tab ${Number(action.index)}`
    case 'keep_secret':
      return `Keep a secret as the ${action.as === 'totp' ? 'key for one-time codes' : 'password'} of ${quote(action.account)}`
    case 'make_password':
      return `Make a new password for ${quote(action.account)}`
    case 'wait':
      return action.text ? `Wait for ${quote(action.text)}` : `Wait ${Number(action.ms ?? 0) / 1000} s`
    case 'find':
      return `Look for ${quote(action.text)}`
    case 'read':
      return `Read ${label}`
    case 'save_pdf':
      return 'Save the page as a PDF'
    case 'screenshot':
      return 'Take a picture'
    case 'play':
      return `Play ${target ? label : "the page's media"}`
    case 'like':
      return `Switch on ${label}`
    case 'comment':
      return `Post the comment ${quote(action.text)}`
    default:
      return `Do ${quote(action.type)}`
  }
}

export const actionKind: StepKind<ActionStep> = {
  sentence: (step) => `${actionSentence(step)}${step.optional ? ', if it is there' : ''}`,
}
