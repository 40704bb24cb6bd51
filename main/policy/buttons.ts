/** Judges a button: by its own words if they say enough, and else by its markup, its address and its surroundings. */

import type { Activation } from './activation.ts'
import { Address } from './addresses.ts'
import { chosenDeed, deedOfFields, hasWriting, isSearch, isSignIn } from './form-signs.ts'
import { deedOfMarkup } from './markup.ts'
import type { Deed } from './vocabulary/language.ts'
import { isForeign, Words } from './words.ts'

export type Finding = Deed | 'unclear' | undefined

const PAGE_NUMBER_OR_ARROW = /^[\d\s<>«»‹›←→×✕]+$/

const posts = ({ method }: Activation): boolean => method !== null && method !== 'get' && method !== 'dialog'
const handsIn = (activation: Activation): boolean => activation.submits || posts(activation)
const isKnown = (words: Words): boolean =>
  words.hasHarmless || words.has('looks', 'declines', 'assents', 'submits', 'saves', 'signsIn')

function deedOfAddress({ leadsTo, method }: Activation): Deed | undefined {
  const address = new Address(leadsTo ?? '')
  return method === 'get' ? address.deedOfOpening : address.deedOfPosting
}

/** "Reply" opens a form until something has been written, and from then on sends it. */
function opensDraft(activation: Activation, words: Words): boolean {
  const { setting } = activation
  return words.has('drafts') && !handsIn(activation) && setting.kind !== 'dialog' && !hasWriting(setting)
}

/** Many languages have one word for "send" and "submit", and submitting a sign-in or a search sends nothing. */
function unlessMereSubmit(deed: Deed | undefined, { setting }: Activation, label: Words): Deed | undefined {
  return deed === 'send' && label.count <= 1 && (isSignIn(setting) || isSearch(setting)) ? undefined : deed
}

function deedOfWords(activation: Activation): Deed | undefined {
  const names = [activation.control, ...activation.aliases].map((name) => new Words(name))
  return names
    .filter((words) => (!words.onlyLooks || words.commandedDeed) && !opensDraft(activation, words))
    .map((words) => (activation.submits ? unlessMereSubmit(words.agreedDeed, activation, words) : words.agreedDeed))
    .find(Boolean)
}

/** Such notices speak of sharing, allowing and deleting, so their text cannot be held against them. */
function isCookieNotice(activation: Activation): boolean {
  const { setting } = activation
  const text = new Words(`${setting.heading} ${setting.text}`)
  if (!text.has('cookies') || text.has('payTalk', 'warns', 'final') || hasWriting(setting)) return false
  const addressed = deedOfAddress(activation)
  return !new Words(setting.heading).mentionedDeed && (!addressed || /cookie|consent/i.test(activation.leadsTo ?? ''))
}

/** The last resort, for a form or a dialog that names no deed: it passes only if it can be read and sounds calm. */
function isUnclear(activation: Activation, label: Words, text: Words): boolean {
  const { kind, language } = activation.setting
  if (text.has('final') || (text.has('warns') && !text.hasHarmless && !text.has('signsIn', 'looks'))) return true
  if (isForeign(language)) return handsIn(activation) || kind === 'dialog'
  if (kind === 'dialog' && text.count > 2 && !text.has('common') && !isKnown(text)) return true
  return posts(activation) && !isKnown(label)
}

/** For a control that hands in a form or answers a dialog without saying what that does. */
export function findingOfSetting(activation: Activation, label: Words): Finding {
  const { setting, method } = activation
  const heading = new Words(setting.heading)
  const addressed = deedOfAddress(activation)
  const chosen = chosenDeed(setting)
  if (chosen) return chosen
  if (isSignIn(setting)) {
    const deeds = [addressed, heading.mentionedDeed, new Words(setting.text).deed]
    return deeds.find((deed) => deed === 'pay' || deed === 'delete')
  }
  if (addressed || (isSearch(setting) && !posts(activation))) return addressed

  const filled = deedOfFields(setting)
  // A form that puts its fields into the address filters a list, by role as by anything else.
  const isFilter = method === 'get' && setting.fields.some(({ type }) => type !== 'hidden')
  if (isFilter) return filled === 'grant' ? undefined : (filled ?? heading.commandedDeed)
  if (label.has('saves') && !label.has('assents', 'submits'))
    return filled ?? (setting.kind === 'page' ? undefined : heading.commandedDeed)

  // The text of a form that lists records is theirs, and not about the button.
  const isBulk = setting.fields.some(({ type, markup }) => type === 'choice' && /action/i.test(markup))
  const text = new Words(isBulk ? '' : `${setting.heading} ${setting.text}`)
  const found = filled ?? (isBulk ? undefined : heading.mentionedDeed) ?? text.mentionedDeed
  if (found || isSearch(setting)) return found
  if (label.has('submits') && posts(activation)) return 'send'
  return isUnclear(activation, label, text) ? 'unclear' : undefined
}

export function findingOfButton(activation: Activation): Finding {
  const { control, aliases, markup, setting, leadsTo, method } = activation
  if (method === 'delete') return 'delete'
  if (activation.isOpener && !posts(activation)) return undefined
  const own = new Words(control)
  const label = own.isEmpty ? new Words(aliases.join(' ')) : own
  const agrees = label.has('assents', 'submits')
  const said = deedOfWords(activation)
  if ((!said || (said === 'grant' && agrees)) && isCookieNotice(activation)) return undefined
  if (said) return said

  if (label.commands('declines') && !agrees)
    return posts(activation) && new Address(leadsTo ?? '').cancels ? 'delete' : undefined
  if (label.hasHarmless || label.has('signsIn') || label.onlyLooks || opensDraft(activation, label)) return undefined
  const marked = isKnown(label) && !agrees ? undefined : deedOfMarkup(`${markup} ${label.isEmpty ? control : ''}`)
  if (unlessMereSubmit(marked, activation, label)) return marked
  if (label.isEmpty && PAGE_NUMBER_OR_ARROW.test(control)) return deedOfAddress(activation)

  const answers = label.isShort && (agrees || label.commands('saves'))
  const isStrangeAnswer = setting.kind === 'dialog' && !label.isEmpty && !isKnown(label)
  return handsIn(activation) || answers || isStrangeAnswer
    ? findingOfSetting(activation, label)
    : deedOfAddress(activation)
}
