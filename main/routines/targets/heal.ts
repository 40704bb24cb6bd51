/** Judges the element that a model has put in place of a lost target. */

import { loose, textMatcher } from '#main/browser/in-page/match/wording'
import { ANY, type Description, nounOf } from '#shared/model/descriptions'
import { fillText, namesIn, type Values } from '../templates.ts'
import { markVote, tally } from './agreement.ts'
import { bind, type Bound } from './bind.ts'
import { parameterise } from './parameterise.ts'
import { anyRow } from './rows.ts'

export type HealVerdict = { verdict: 'sound' } | { verdict: 'doubtful' | 'wrong'; why: string }

const FAMILIES = [
  /^(textbox|searchbox|spinbutton|combobox)$/,
  /^(combobox|listbox)$/,
  /^(checkbox|switch|menuitemcheckbox)$/,
  /^(radio|option|menuitemradio)$/,
  /^(button|link|clickable|menuitem|tab|treeitem|option|text|img)$/,
]
const COMMAND_ROLE = /^(button|link|clickable|menuitem)$/
const FILLER = /^(the|a|an|your|my|this|now|please|here|changes|address)$/
/** Verbs that a site may swap without changing what a control does. */
const SYNONYMS = [
  'save update apply',
  'edit change modify',
  'delete remove',
  'add new create',
  'search find',
  'next continue',
  'view show open',
  'download export',
]

const isAkin = (a: string, b: string): boolean => a === b || FAMILIES.some((roles) => roles.test(a) && roles.test(b))

function wordsIn(text: string): string[] {
  const joined = loose(text)
    .toLowerCase()
    .replace(/\b(?:log|sign) ?(in|out)\b/, 'sign$1')
    .replace('e-mail', 'email')
  const words = (joined.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).filter((word) => !FILLER.test(word))
  return words.map((word) => SYNONYMS.find((group) => group.split(' ').includes(word)) ?? word)
}

function whyWrong(bound: Bound, after: Description): string | undefined {
  const { wanted, values } = bound
  const isOtherType = ['password', 'file'].some((type) => (wanted.type === type) !== (after.type === type))
  if (!isAkin(wanted.role, after.role) || (isOtherType && wanted.tag))
    return `That is another kind of ${nounOf(wanted)}, or none.`
  const texts = [
    ...(after.row ?? []),
    ...(after.cells ?? []).map(({ text }) => text),
    ...(after.section ?? []),
    after.name,
  ]
  const keys = (wanted.row ?? []).filter((key) => key !== wanted.name)
  if (!keys.every((key) => texts.some(textMatcher(key, values, { isKey: true })))) return 'That is in another row.'
  if (namesIn(wanted.name).some((name) => !textMatcher(`${ANY}{{${name}}}${ANY}`, values)(texts.join(' '))))
    return 'That is for another value.'
  const isRenamed = !textMatcher(wanted.name, values)(after.name)
  if (isRenamed && wanted.beside?.some((name) => textMatcher(name, values)(after.name)))
    return 'That was there before, beside the step’s own target.'
  return undefined
}

function whyRenamingIsDoubtful(bound: Bound, after: Description): string | undefined {
  const { wanted, values } = bound
  const [was, is] = [
    wordsIn(fillText(wanted.name || (wanted.hint ?? ''), values)),
    wordsIn(after.name || (after.hint ?? '')),
  ]
  if (was.length > 0 && was.join() === is.join()) return undefined
  const isVouchedFor = (['testId', 'field', 'href'] as const).some(
    (mark) => wanted[mark] && wanted[mark] === after[mark],
  )
  if (!COMMAND_ROLE.test(wanted.role))
    return isVouchedFor && wanted.role !== 'radio' && !wanted.row?.includes(wanted.name)
      ? undefined
      : 'It may only look like it.'
  if (was[0] !== is[0]) return 'It has another verb.'
  const isExtended = was.every((word) => is.includes(word)) || is.every((word) => was.includes(word))
  const isRecords =
    wanted.row?.includes(wanted.name) || namesIn(wanted.name).length > 0 || /\d/.test([...was, ...is].join())
  return isRecords || ((isExtended || wanted.role === 'link') && !isVouchedFor)
    ? 'It may only look like it.'
    : undefined
}

function whyDoubtful(bound: Bound, after: Description): string | undefined {
  const { wanted, values } = bound
  const isRenamed = wanted.name === '' || !textMatcher(wanted.name, values)(after.name)
  const renaming = isRenamed && wanted.rowKind !== 'itself' && whyRenamingIsDoubtful(bound, after)
  if (renaming) return renaming
  if (after.text && ![wanted.text, wanted.name].some((text) => text && textMatcher(text, values)(after.text)))
    return `It reads "${after.text}".`
  if (after.position || (after.toldBy && !wanted.toldBy)) return 'There are others just like it.'
  if (wanted.inFirstRow) return 'It may not be in the first row.'
  const [key] = after.row ?? []
  const known = [after.name, ...(wanted.beside ?? []), ...(wanted.section ?? [])]
  // It was described without a row, and a link that was not beside it leads the row of this one.
  if (!wanted.row && key && after.beside?.includes(key) && !known.some((text) => textMatcher(text, values)(key)))
    return 'It may be in another row.'
  const isElsewhere = wanted.area !== after.area || !textMatcher(wanted.section?.[0] ?? '', values)(after.section?.[0])
  const isOtherColumn = wanted.column !== after.column && after.hasNamesakes
  const wasOneOfSeveral =
    wanted.hasNamesakes &&
    (wanted.position || wanted.toldBy || isElsewhere || isOtherColumn || (!wanted.row && after.row))
  if (wasOneOfSeveral || (isElsewhere && wanted.area === 'dialog')) return 'It may be another of the same name.'
  const isOtherField = markVote(bound, after, 'field') === false || markVote(bound, after, 'testId') === false
  return isOtherField || tally(bound, after).against > 1 ? 'Its markup is that of something else.' : undefined
}

export function judgeHeal(before: Description, after: Description, values: Values): HealVerdict {
  const bound = bind(before, values)
  const wrong = whyWrong(bound, after)
  if (wrong) return { verdict: 'wrong', why: wrong }
  const doubt = whyDoubtful(bound, after)
  return doubt ? { verdict: 'doubtful', why: doubt } : { verdict: 'sound' }
}

/** The new description, with the inputs that the old one had. */
export function healed(before: Description, after: Description, values: Values): Description {
  const templates = [...new Set(namesIn(JSON.stringify(before)))].map((name) => `{{${name}}}`)
  const longestFirst = templates.sort((a, b) => fillText(b, values).length - fillText(a, values).length)
  const general = longestFirst.reduce((each, template) => {
    const value = fillText(template, values)
    return value.trim() === '' ? each : parameterise(each, value, template)
  }, after)
  return before.inFirstRow ? anyRow(general) : general
}
