/** Puts `{{name}}` where a step uses a text that was read. */

import { enteredBy, isIn } from '#main/actions/traits'
import { dayInFormat, formatsOf } from '#main/values/date-formats'
import { readDate } from '#main/values/dates'
import type { Description } from '#shared/model/descriptions'
import type { Step } from '#shared/model/steps'
import type { SetStep } from '#shared/model/steps/set'
import { ValueName } from '#shared/model/values'
import { foldName } from '#shared/text/names'
import { DECIMAL_SIGNS, decimalSignOf, numbersIn, numberWith, plainFigure } from '#shared/text/numbers'
import { templating } from '../../inputs/parameters.ts'
import { isHiddenText } from '../../interpreter/scope.ts'
import { actionSteps, rewriteStep } from '../../rewrite.ts'
import type { Rewriter } from '../../steps/definition.ts'
import { rowKeyOf } from '../../targets/rows.ts'
import { onlyNameIn } from '../../templates.ts'

/** A text that was read, and what steps call it: `total`, or `order.Customer`. */
export interface Source {
  reference: string
  text: string
}

const SHORTEST_DISTINCTIVE = 4
const MOST_WORDS_IN_A_NAME = 3
const TOKEN = /(?:(?<=^|[\s(])[-−])?[\p{L}\p{N}]+(?:[-.,:/_@+'’][\p{L}\p{N}]+)*/gu

/** A text such as "3" or "No" turns up by chance. */
export const isDistinctive = (text: string): boolean => text.length >= SHORTEST_DISTINCTIVE

const isUsable = ({ reference, text }: Source): boolean =>
  /[\p{L}\p{N}]/u.test(text) && !isHiddenText(text) && onlyNameIn(`{{${reference}}}`) === reference

export const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []

/** The numbers, codes and email addresses in a text, without the punctuation around them. */
export const figuresIn = (text: string): string[] => (text.match(TOKEN) ?? []).filter((token) => /[\d@]/.test(token))

/** A name for a value or an input, made of the first words of its label. */
export function nameAfter(label: string, fallback: string, taken: string[]): string {
  const stem =
    ValueName.safeParse(wordsIn(label).slice(0, MOST_WORDS_IN_A_NAME).join('_').slice(0, 50)).data ?? fallback
  let name = stem
  for (let number = 2; taken.map(foldName).includes(name); number++) name = `${stem}_${number}`
  return name
}

/** What the steps type or choose. */
export const enteredIn = (steps: Step[]): string[] =>
  actionSteps(steps).flatMap(({ action }) => (!isIn(action, 'wait') && enteredBy(action)?.trim()) || [])

function rewriterOf({ reference, text }: Source, step: Step): Rewriter {
  const { description: parameterise, ...texts } = templating(text, reference)
  if (step.kind === 'sign_in') return { address: texts.address }
  /** "Pay" is a cell of the row too, but another row's "Refund" is not what was meant. */
  const isCommand = ({ row, name, role, hasNamesakes }: Description): boolean =>
    row !== undefined && name === text && (hasNamesakes ?? role === 'button')
  const description = (target: Description): Description =>
    rowKeyOf(target) === text || (isDistinctive(text) && !isCommand(target))
      ? (parameterise?.(target) ?? target)
      : target
  return { ...texts, description }
}

/** The longest first, so that "Ann" does not take part of "Ann Lee". Of two equal texts, the one that is named like the field. */
function inOrderFor(step: Step, sources: Source[]): Source[] {
  const label = wordsIn(step.kind === 'action' ? (step.target?.name ?? '') : '')
  const likeness = ({ reference }: Source): number => wordsIn(reference).filter((word) => label.includes(word)).length
  return sources
    .map(({ reference, text }) => ({ reference, text: text.trim() }))
    .filter(isUsable)
    .sort((a, b) => b.text.length - a.text.length || likeness(b) - likeness(a))
}

/** The `set`s that make `typed` of `read`, if they are one number or one day, written in two ways. */
export function notationsBetween(read: string, typed: string): Pick<SetStep, 'type' | 'format' | 'decimal'>[] {
  const [format, otherFormat] = formatsOf(typed)
  if (format) {
    const shapeOf = (text: string): string => text.replace(/\d+/g, '0')
    const reading = /\d{4}/.test(read) && readDate(read, { now: new Date() })
    // Of 31/03 and 03/31, another day's 03/04 would pass for being written the second way already.
    const isSafe = !otherFormat && shapeOf(read) !== shapeOf(typed)
    return isSafe && reading && 'day' in reading && reading.day === dayInFormat(typed, format)
      ? [{ type: 'date', format }]
      : []
  }
  const [wanted, other] = /^-?\d+([.,]\d+)?$/.test(typed) ? numbersIn(typed) : []
  // What was typed also shows what 1,234 meant.
  const signs = DECIMAL_SIGNS.filter((sign) => Number(numberWith(sign, plainFigure(read))) === Number(wanted))
  if (signs.length === 0 || other !== undefined || !isDistinctive(read)) return []
  const [from, to] = [signs.length === 1 ? signs[0] : undefined, decimalSignOf(typed)]
  return [...new Set([from ?? to, to ?? from])].map((decimal) => ({ type: 'number', decimal }))
}

/** Who reads "$1,234.50" types 1234.50. */
function withConversion(step: Step, sources: Source[]): Step[] {
  if (step.kind !== 'action' || !isIn(step.action, 'typing') || typeof step.action.text !== 'string') return [step]
  for (const { reference, text } of sources) {
    const [notation, second] = notationsBetween(text, step.action.text)
    if (!notation) continue
    const stem = wordsIn(reference).join('_').slice(0, 50)
    const as = `${stem}_as_${notation.type}`
    const sets: SetStep[] = [{ kind: 'set', id: `${step.id}-set`, as, value: `{{${reference}}}`, ...notation }]
    // The site that takes it has another decimal sign than the one that showed it.
    const name = second ? `${stem}_with_${second.decimal === ',' ? 'comma' : 'point'}` : as
    if (second) sets.push({ kind: 'set', id: `${step.id}-sign`, as: name, value: `{{${as}}}`, ...second })
    return [...sets, { ...step, action: { ...step.action, text: `{{${name}}}` } }]
  }
  return [step]
}

/** Two rows can have one title. So a row that was also known by its number is found by the number that was read with it. */
function withRowNumbers(step: Step, shown: Step, sources: Source[]): Step {
  if (step.kind !== 'action' || shown.kind !== 'action' || !step.target?.row) return step
  const itemOf = (reference = ''): string => reference.slice(0, reference.lastIndexOf('.') + 1)
  const { row } = step.target
  const item = itemOf(onlyNameIn(row[0] ?? ''))
  const numbers = (shown.target?.row ?? [])
    .filter((key) => item !== '' && /^\S*\d\S*$/.test(key))
    .flatMap((key) => sources.find(({ reference, text }) => text === key && itemOf(reference) === item) ?? [])
    .map(({ reference }) => `{{${reference}}}`)
  return { ...step, target: { ...step.target, row: [...new Set([...row, ...numbers])] } }
}

/** The step, using these values afresh. A step that converts one may come before it. Earlier sources win a tie. */
export function linked(step: Step, given: Source[]): Step[] {
  const sources = inOrderFor(step, given)
  const rewritten = sources.reduce((result, source) => rewriteStep(result, rewriterOf(source, step)), step)
  return withConversion(withRowNumbers(rewritten, step, sources), sources)
}

export const uses = (step: Step, source: Source): boolean =>
  JSON.stringify(linked(step, [source])) !== JSON.stringify(linked(step, []))
