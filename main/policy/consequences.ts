/** Decides what is consequential. docs/approvals.md gives the rule in words. */

import type { Activation } from './activation.ts'
import { Address } from './addresses.ts'
import { type Finding, findingOfButton, findingOfSetting } from './buttons.ts'
import { deedOfFields, isSearch } from './form-signs.ts'
import { deedOfMarkup } from './markup.ts'
import type { Deed } from './vocabulary/language.ts'
import { Words } from './words.ts'

/** They say nothing of the page, since a standing approval holds only for as long as its reason stays the same. */
export const REASONS: Record<NonNullable<Finding>, string> = {
  pay: 'This looks as if it would pay.',
  delete: 'This looks as if it would delete something.',
  grant: 'This looks as if it would grant access.',
  publish: 'This looks as if it would publish something.',
  send: 'This looks as if it would send something.',
  unclear: 'This submits or confirms something, and Wheelhouse cannot tell what.',
}

const NARROWS_A_LIST = /filter|sort|search|order.?by/i

/** On what is no button, words are a command only if they are few and put as one. */
function commandIn(...names: string[]): Deed | undefined {
  const commands = names.map((name) => new Words(name)).filter((words) => words.isShort && !words.onlyLooks)
  return commands.map((words) => words.commandedDeed).find(Boolean)
}

function commandOrIcon({ control, aliases, markup }: Activation): Deed | undefined {
  return (
    commandIn(control, ...aliases) ?? (new Words(control).isEmpty ? deedOfMarkup(`${markup} ${control}`) : undefined)
  )
}

/** Most links that name a deed lead to a form or an article, so their words count only with an address that could act. */
function ofLink(activation: Activation): Finding {
  const address = new Address(activation.leadsTo ?? '')
  if (address.deedOfOpening || address.isForReading) return address.deedOfOpening
  const label = new Words(activation.control)
  const deed = commandOrIcon(activation)
  if (address.hasProof) return deed
  return deed === 'delete' && (address.hasQuery || label.count <= 1) && !label.has('bin') ? deed : undefined
}

/** A page asks for a confirmation because something is at stake, so one that is not plainly harmless counts. */
function ofBrowserDialog({ kind, control }: Activation): Finding {
  const message = new Words(control)
  if (message.mentionedDeed) return message.mentionedDeed
  if (message.has('final')) return 'unclear'
  if (message.hasHarmless || message.has('looks', 'saves', 'signsIn', 'cookies')) return undefined
  return kind === 'prompt' && message.has('common') && !message.has('warns', 'assents') ? undefined : 'unclear'
}

/** Enter in a field, where no button stands for what it does. */
function ofField(activation: Activation): Finding {
  const { control, markup, setting, submits } = activation
  const label = new Words(control)
  if (label.commands('looks')) return undefined
  if (label.has('message') || Words.ofMarkup(markup).has('message')) return 'send'
  const hasText = setting.fields.some(({ type }) => type === 'lines')
  if (submits) return findingOfSetting(activation, new Words('')) ?? (hasText ? 'unclear' : undefined)
  return hasText ? undefined : (commandIn(control) ?? deedOfFields(setting))
}

/** A script may give a field's Enter to the Send beside it, but not to a Remove. */
function ofButtonBeside(activation: Activation): Finding {
  if (isSearch(activation.setting)) return undefined
  const finding = findingOfButton({ ...activation, submits: false, method: null, leadsTo: null })
  return finding === 'delete' || finding === 'unclear' ? undefined : finding
}

function ofDrop({ control, aliases, markup }: Activation): Finding {
  const names = [control, ...aliases].map((name) => new Words(name))
  if (names.some((words) => words.isShort && words.has('bin', 'delete'))) return 'delete'
  return commandIn(control, ...aliases) ?? deedOfMarkup(`${markup} ${names[0]?.isEmpty ? control : ''}`)
}

/** An option or a switch. Outside a form it takes effect at once. */
function ofChoice({ kind, control, markup, setting }: Activation): Finding {
  if (NARROWS_A_LIST.test(markup) || new Words(setting.text).has('cookies')) return undefined
  // A list of actions may send its form by itself, whereas a tick is judged when its form is handed in.
  if (setting.kind === 'form') return kind === 'option' ? commandIn(control) : undefined
  const label = new Words(control)
  return commandIn(control) ?? (label.isShort && label.commands('access') ? 'grant' : undefined)
}

function ofItem(activation: Activation): Finding {
  const label = new Words(activation.control)
  if (!label.isShort || (label.has('bin') && label.count === 1)) return undefined
  const isCommand = label.isEmpty || label.count === 1 || label.commandedDeed || label.commands('assents')
  return isCommand ? findingOfButton(activation) : undefined
}

const RULES: Record<Activation['kind'], (activation: Activation) => Finding> = {
  button: (activation) => (activation.isPlainLink ? ofLink(activation) : findingOfButton(activation)),
  item: ofItem,
  option: ofChoice,
  toggle: ofChoice,
  field: ofField,
  beside: ofButtonBeside,
  erase: () => 'delete',
  drop: ofDrop,
  confirm: ofBrowserDialog,
  prompt: ofBrowserDialog,
}

/** Why setting this control off needs approval, if it does. */
export function consequenceOf(activation: Activation): string | undefined {
  const finding = RULES[activation.kind](activation)
  return finding && REASONS[finding]
}

/** Why opening this address needs approval, if it does. */
export function consequenceOfOpening(url: string): string | undefined {
  const deed = new Address(url).deedOfOpening
  return deed && REASONS[deed]
}
