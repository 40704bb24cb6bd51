import { z } from 'zod'
import { PageElement } from '#main/browser/element'
import { ActionError, failIfBlocked, unlessGone } from '#main/browser/errors'
import { click } from '#main/browser/input/pointer'
import type { Turn } from '#main/browser/turn'
import { readDate } from '#main/values/dates'
import { Target } from '#shared/model/actions'
import { showsDay } from '#shared/text/months'
import { quote } from '#shared/text/quote'
import { defineAction } from '../definition.ts'
import { openAtDay, viewOfCalendar } from '../fields/calendars.ts'
import { fill } from '../fields/fill.ts'

async function pick(turn: Turn, field: PageElement | null, day: string): Promise<string> {
  const shown = async (): Promise<{ text: string; isField: boolean } | null> =>
    field ? turn.ask(field.document, 'dateShownBy', field.id).catch(unlessGone) : null
  const cell = await openAtDay(turn, field, day).catch(failIfBlocked)
  if (!cell.isAvailable) throw new ActionError(`No date was set: the calendar does not offer ${day}.`)
  const before = await shown()
  await click(turn, await PageElement.at(turn, cell))
  await turn.settle()

  const after = await shown()
  const report = `It now shows ${quote(after?.text ?? '')}.`
  if (after && showsDay(after.text, day)) return report
  const hasChanged = after?.text !== before?.text
  // It may show "Tomorrow".
  if (after && hasChanged && /^\D+$/.test(after.text)) return report
  const view = await viewOfCalendar(turn, field, day).catch(unlessGone)
  if (view?.day?.isPicked && !hasChanged) return 'It is marked in the calendar, which is still open.'
  const isWrong = after && (after.isField || (hasChanged && /\d/.test(after.text)))
  if (isWrong) throw new ActionError(`${day} was clicked in the calendar, but the page shows ${quote(after.text)}.`)
  if (field && view?.day) throw new ActionError(`${day} was clicked in the calendar, but the page did not take it.`)
  return ''
}

export const setDate = defineAction({
  type: 'set_date',
  description: 'Pick a day of any month in the calendar that the target opens.',
  fields: Target.extend({ date: z.string().max(100) }),
  target: 'optional',
  changes: 'page',
  category: 'choice',
  textFields: { date: 'date' },
  sentence: ({ date }, target) => `Pick the date ${quote(date)} in ${target?.label ?? 'the calendar'}`,
  async perform(turn, { date }, target) {
    const reading = readDate(date, { now: new Date() })
    if ('problem' in reading) throw new ActionError(`No date was set: ${reading.problem}`)
    const isNative = target && (await turn.ask(target.document, 'fieldState', target.id)).inputType === 'date'
    return isNative ? fill(turn, target, reading.day, { replace: true }) : pick(turn, target, reading.day)
  },
  replay: { isIdempotent: true },
})
