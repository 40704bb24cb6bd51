/** Puts an input into a step that chooses a suggestion or a day, which keeps its value in another form than it is given. */

import { dayInFormat, formatsOf } from '#main/values/date-formats'
import type { Action } from '#shared/model/actions'
import { holdsText, nameInLabel, shapeAround } from '#shared/text/suggestions'
import { hasPlaceholder } from '#shared/text/templates'
import { intoText } from './occurrences.ts'

/** The format in which the value is the day that this action picks. */
export function formatOfDay({ type, date }: Action, value: string): string | undefined {
  return type === 'set_date' ? formatsOf(value).find((format) => dayInFormat(value, format) === date) : undefined
}

/** Another name means another suggestion, of which nothing is known but that name and how it is shown. */
function intoSuggestion(action: Action, value: string, name: string): Action {
  const { option: label, search, ...rest } = action
  if (typeof label !== 'string' || hasPlaceholder(label)) return action
  const template = `{{${name}}}`
  const isInOtherCase = search === value && !label.includes(value)
  const at = label.toLowerCase().indexOf(value.toLowerCase())
  const written = isInOtherCase && at >= 0 ? label.slice(at, at + value.length) : value
  const [before = '', after, ...more] = intoText(label, written, name).split(template)
  if (after === undefined) return action
  // Part of this suggestion would not find another.
  const own = typeof search === 'string' && !holdsText(label, search) ? { search } : {}
  // Its town, or a name that another had too, does not say which is meant, so the rest of it still has to.
  const names = [nameInLabel(label), nameInLabel(label, typeof search === 'string' ? search : '')]
  if (rest.shownAs ?? !names.some((each) => holdsText(each, written) || holdsText(written, each)))
    return { ...rest, ...own, option: [before, after, ...more].join(template) }
  const shownAs = shapeAround(before, [after, ...more].join(written))
  return { ...rest, ...own, option: template, ...(shownAs && { shownAs }) }
}

export function intoChoice(action: Action, value: string, name: string): Action {
  if (formatOfDay(action, value)) return { ...action, date: `{{${name}}}` }
  return action.type === 'choose' ? intoSuggestion(action, value, name) : action
}
