/** The values that a goal plainly gives for a routine's parameters. One that is in doubt is left to the operator. */

import type { Parameter } from '#shared/model/routines'
import { readValue } from '../inputs/values.ts'
import { occurrence, type Token, tokensOf } from './tokens.ts'

const MOST_EXTRA_WORDS = 2
const DAY = /^(?:\d{1,4}([-./])\d\d?\1\d{1,4}|today|yesterday|tomorrow)$/i
const PROPER = /^[^\p{Ll}]/u

export interface Wording {
  text: string
  tokens: Token[]
}

export interface GivenValue {
  name: string
  value: string
  tokens: Token[]
}

function textOf(span: Token[], goal: Wording): string {
  const [first] = span
  return span.length === 1 && first ? first.text : goal.text.slice(first?.start, span.at(-1)?.end)
}

/** What follows the parameter's own name, as in `customer: Globex`. */
function afterName({ name }: Parameter, goal: Wording): Token[] {
  const label = occurrence(goal.tokens, name.replace(/[_-]/g, ' ')).at(-1)
  const rest = label ? goal.tokens.slice(goal.tokens.indexOf(label) + 1) : []
  if (rest[0]?.isQuoted) return rest.slice(0, 1)
  const end = rest.findIndex(({ text, isQuoted }) => isQuoted || !PROPER.test(text))
  // A name such as Bank of America may go on.
  const goesOn = end > 0 && /^(?:of|and)$/.test(rest[end]?.text ?? '') && PROPER.test(rest[end + 1]?.text ?? '')
  return goesOn ? [] : end < 0 ? rest : rest.slice(0, end)
}

/** What stands between the same words as the default does in the routine's own wording. */
function inPlaceOf(example: string, own: Token[], goal: Wording): Token[][] {
  const slot = occurrence(own, example)
  if (!slot[0]) return []
  const at = own.indexOf(slot[0])
  const [before, after] = [own[at - 1], own[at + slot.length]]
  const starts = before ? goal.tokens.flatMap(({ key }, index) => (key === before.key ? index + 1 : [])) : [0]
  return starts.map((start) => {
    const rest = goal.tokens.slice(start)
    const end = rest[0]?.isQuoted ? 1 : rest.findIndex(({ key }) => key === after?.key)
    return end < 0 ? rest : rest.slice(0, end)
  })
}

function resembles(span: Token[], value: string, example: string, isSameSite: boolean): boolean {
  if (span[0]?.isQuoted) return true
  const isCaseAlike = !PROPER.test(example) || (isSameSite && !PROPER.test(value))
  return (
    span.length <= tokensOf(example).length + MOST_EXTRA_WORDS &&
    span.every(({ text, isFiller }) => !isFiller && (isCaseAlike || PROPER.test(text))) &&
    [/@/, /\d/].every((mark) => !mark.test(example) || mark.test(value))
  )
}

/** `wordings` are the routine's intent and name. */
export function givenValues(
  parameters: Parameter[],
  wordings: Token[][],
  goal: Wording,
  isSameSite: boolean,
): GivenValue[] {
  const given: GivenValue[] = []
  const days = goal.tokens.filter(({ text }) => DAY.test(text))
  const hasOneDay = days.length === 1 && parameters.filter(({ type }) => type === 'date').length === 1
  for (const parameter of parameters.filter(({ type }) => type !== 'file')) {
    const example = parameter.default ?? ''
    const isDate = parameter.type === 'date'
    const inPlace = wordings.flatMap((own) => inPlaceOf(example, own, goal))
    const candidates = [
      ...inPlace.filter((span) => isDate || resembles(span, textOf(span, goal), example, isSameSite)),
      afterName(parameter, goal),
      isDate && hasOneDay ? days : [],
      occurrence(goal.tokens, example),
    ]
    const tokens = candidates.find((span) => {
      const value = textOf(span, goal)
      const isTaken = given.some((other) => other.tokens.some((token) => span.includes(token)))
      const spansClauses = span.length > 1 && !isDate && /[,;.!?]\s|\n/.test(value)
      return span.length > 0 && !isTaken && !spansClauses && 'value' in readValue(parameter, value, { now: new Date() })
    })
    if (tokens) given.push({ name: parameter.name, value: textOf(tokens, goal), tokens })
  }
  return given
}
