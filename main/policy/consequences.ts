/** Decides what is consequential. docs/approvals.md gives the rule in words. */

import type { Activation } from './activation.ts'
import { Address } from './addresses.ts'
import { chosenDeed, deedOfFields, hasWriting, isSearch, isSignIn } from './form-signs.ts'
import { deedOfMarkup } from './markup.ts'
import type { Deed } from './vocabulary/language.ts'
import { isForeign, Words } from './words.ts'

type Finding = Deed | 'unclear' | undefined

/** They say nothing of the page, since a standing approval holds only for as long as its reason stays the same. */
export const REASONS: Record<NonNullable<Finding>, string> = {
  pay: 'This looks as if it would pay.',
  delete: 'This looks as if it would delete something.',
  grant: 'This looks as if it would grant access.',
  publish: 'This looks as if it would publish something.',
  send: 'This looks as if it would send something.',
  unclear: 'This submits or confirms something, and Wheelhouse cannot tell what.',
}

/** More words than this, on something that is no button, are content and not a command. */
const LONGEST_COMMAND = 5

const posts = ({ method }: Activation): boolean => method !== null && method !== 'get' && method !== 'dialog'
const onlyLooks = (words: Words): boolean => words.commands('looks') && !words.has('and')
const isKnown = (words: Words): boolean =>
  words.hasHarmless || words.has('looks', 'declines', 'assents', 'submits', 'saves', 'signsIn')

function commandIn(text: string): Deed | undefined {
  const words = new Words(text)
  return words.count <= LONGEST_COMMAND && !onlyLooks(words) ? words.commandedDeed : undefined
}

/** Most links that name a deed lead to a form or an article, so their words count only with an address that could act. */
function ofLink({ control, aliases, markup, leadsTo }: Activation): Finding {
  const address = new Address(leadsTo ?? '')
  if (address.deedOfOpening || address.isForReading) return address.deedOfOpening
  const label = new Words(control)
  const deed = [control, ...aliases].map(commandIn).find(Boolean) ?? (label.isEmpty ? deedOfMarkup(markup) : undefined)
  if (address.hasProof) return deed
  return deed === 'delete' && (address.hasQuery || label.count <= 1) && !label.has('bin') ? deed : undefined
}

/** A page asks for a confirmation because something is at stake, so one that is not plainly harmless counts. */
function ofBrowserDialog({ kind, control }: Activation): Finding {
  const message = new Words(control)
  if (message.mentionedDeed) return message.mentionedDeed
  if (message.hasHarmless || message.has('looks', 'saves', 'signsIn', 'cookies')) return undefined
  return kind === 'prompt' && message.has('common') && !message.has('warns', 'assents') ? undefined : 'unclear'
}

/** The deed that the control's own words name. */
function saidBy(activation: Activation): Deed | undefined {
  const { control, aliases, setting, submits } = activation
  const isUnwritten = !submits && !posts(activation) && setting.kind !== 'dialog' && !hasWriting(setting)
  const deed = [control, ...aliases]
    .map((name) => new Words(name))
    .map((words) =>
      (onlyLooks(words) && !words.commandedDeed) || (isUnwritten && words.has('drafts')) ? undefined : words.deed,
    )
    .find(Boolean)
  // Many languages have one word for "send" and "submit".
  return deed === 'send' && submits && (isSignIn(setting) || isSearch(setting)) && new Words(control).count === 1
    ? undefined
    : deed
}

/** For a control that hands in a form or answers a dialog without saying what that does. */
function ofSetting(activation: Activation, label: Words): Finding {
  const { setting, submits, leadsTo, method } = activation
  const [heading, text] = [new Words(setting.heading), new Words(setting.text)]
  const address = new Address(leadsTo ?? '')
  const addressed = method === 'get' ? address.deedOfOpening : address.deedOfPosting
  const chosen = chosenDeed(setting)
  if (chosen) return chosen
  if (isSignIn(setting))
    return [addressed, heading.mentionedDeed, text.deed].find((deed) => deed === 'pay' || deed === 'delete')
  if (isSearch(setting) && !posts(activation)) return undefined

  const isOrdinary = label.has('saves') && !label.has('assents', 'submits')
  const isListing = method === 'get' && setting.kind === 'form' && !addressed
  const found =
    addressed ??
    deedOfFields(setting) ??
    (isListing || (isOrdinary && setting.kind === 'page') ? undefined : heading.commandedDeed)
  if (found || isOrdinary || isListing) return found

  // The text of a form that lists records is theirs, and not about the button.
  const isBulk = setting.fields.some(({ type, markup }) => type === 'choice' && /action/i.test(markup))
  const mentioned = isBulk ? undefined : (heading.mentionedDeed ?? text.mentionedDeed)
  if (mentioned) return mentioned
  if (isSearch(setting)) return undefined
  if (label.has('submits') && posts(activation)) return 'send'
  if (!isBulk && (heading.has('warns') || text.has('warns')) && !text.hasHarmless && !text.has('signsIn', 'looks'))
    return 'unclear'
  const isUnreadable =
    isForeign(setting.language) ||
    (setting.kind === 'dialog' && text.count > 2 && !text.has('common') && !isKnown(text))
  if (isUnreadable) return submits || posts(activation) || setting.kind === 'dialog' ? 'unclear' : undefined
  return posts(activation) && !isKnown(label) ? 'unclear' : undefined
}

function ofButton(activation: Activation): Finding {
  const { control, aliases, markup, setting, submits, leadsTo, method } = activation
  if (method === 'delete') return 'delete'
  if (activation.isOpener && !posts(activation)) return undefined
  const own = new Words(control)
  const label = own.isEmpty ? new Words(aliases.join(' ')) : own
  const said = saidBy(activation)
  const isCookieNotice = new Words(`${setting.heading} ${setting.text}`).has('cookies') && !hasWriting(setting)
  if (isCookieNotice && (!said || (said === 'grant' && label.has('assents'))) && !new Words(setting.heading).deed)
    return undefined
  if (said) return said

  const address = new Address(leadsTo ?? '')
  const agrees = label.has('assents', 'submits')
  if (label.commands('declines') && !agrees) return address.cancels && posts(activation) ? 'delete' : undefined
  if (
    label.hasHarmless ||
    label.has('signsIn') ||
    onlyLooks(label) ||
    (label.has('drafts') && !submits && !posts(activation))
  )
    return undefined
  if (label.isEmpty && /^[\d\s<>«»‹›←→×✕]+$/.test(control) && !deedOfMarkup(markup)) return undefined
  const marked = isKnown(label) && !agrees ? undefined : deedOfMarkup(`${markup} ${label.isEmpty ? control : ''}`)
  if (marked && !(marked === 'send' && (isSignIn(setting) || isSearch(setting)))) return marked

  const answers = label.count <= LONGEST_COMMAND && (agrees || label.commands('saves'))
  const isStrangeAnswer = setting.kind === 'dialog' && !label.isEmpty && !isKnown(label)
  if (submits || posts(activation) || answers || isStrangeAnswer) return ofSetting(activation, label)
  return method === 'get' ? address.deedOfOpening : address.deedOfPosting
}

/** Enter in a field, where no button stands for what it does. */
function ofField(activation: Activation): Finding {
  const { control, markup, setting, submits } = activation
  const label = new Words(control)
  if (label.commands('looks')) return undefined
  if (label.has('message') || Words.ofMarkup(markup).has('message')) return 'send'
  const hasText = setting.fields.some(({ type }) => type === 'lines')
  if (submits) return ofSetting(activation, new Words('')) ?? (hasText ? 'unclear' : undefined)
  return hasText ? undefined : (commandIn(control) ?? deedOfFields(setting))
}

function findingOf(activation: Activation): Finding {
  const { kind, control, aliases, markup, setting } = activation
  const names = [control, ...aliases]
  switch (kind) {
    case 'confirm':
    case 'prompt':
      return ofBrowserDialog(activation)
    case 'erase':
      return 'delete'
    case 'field':
      return ofField(activation)
    case 'beside': {
      const finding = ofButton({ ...activation, submits: false, method: null, leadsTo: null })
      return finding === 'delete' || finding === 'unclear' ? undefined : finding
    }
    case 'drop': {
      const isBin = names
        .map((name) => new Words(name))
        .some((words) => words.count <= LONGEST_COMMAND && words.has('bin', 'delete'))
      return isBin
        ? 'delete'
        : (names.map(commandIn).find(Boolean) ?? deedOfMarkup(`${markup} ${new Words(control).isEmpty ? control : ''}`))
    }
    case 'option':
      return /\b(filter|sort|order)/i.test(markup) ||
        (Words.ofMarkup(markup).commands('looks') && !/action/i.test(markup) && !/^select/i.test(markup))
        ? undefined
        : commandIn(control)
    case 'toggle':
      // In a form, a tick takes effect when the form is handed in, and is judged then.
      return setting.kind === 'form' || new Words(setting.text).has('cookies') ? undefined : commandIn(control)
    case 'item': {
      const label = new Words(control)
      if (label.count > LONGEST_COMMAND || (label.has('bin') && !label.has('delete'))) return undefined
      return label.isEmpty || label.count === 1 || commandIn(control) || label.commands('assents')
        ? ofButton(activation)
        : undefined
    }
    case 'button':
      return activation.isPlainLink ? ofLink(activation) : ofButton(activation)
  }
}

/** Why setting this control off needs approval, if it does. */
export function consequenceOf(activation: Activation): string | undefined {
  const finding = findingOf(activation)
  return finding && REASONS[finding]
}

/** Why opening this address needs approval, if it does. */
export function consequenceOfOpening(url: string): string | undefined {
  const deed = new Address(url).deedOfOpening
  return deed && REASONS[deed]
}
