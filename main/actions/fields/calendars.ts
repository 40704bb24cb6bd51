/** Opens a calendar, and turns it to the month of a day. */

import { PageElement } from '#main/browser/element'
import { ActionError, unlessGone } from '#main/browser/errors'
import type { CalendarView, MonthTurn } from '#main/browser/in-page/widgets/calendars'
import { click } from '#main/browser/input/pointer'
import { shownDocuments } from '#main/browser/locate'
import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Turn } from '#main/browser/turn'
import { monthInWords, monthOfDay } from '#shared/text/months'
import { fill } from './fill.ts'

const DRAWING_MS = 3000

type View = CalendarView & { document: PageDocument }

/** With no field, of the only calendar that the tab shows. */
export async function viewOfCalendar(turn: Turn, field: PageElement | null, day: string): Promise<View | undefined> {
  const views: View[] = []
  for (const document of field ? [field.document] : await shownDocuments(turn)) {
    const view = await turn.ask(document, 'calendarView', field?.id ?? null, day)
    if (view) views.push({ ...view, document })
  }
  return views.length === 1 ? views[0] : undefined
}

async function open(turn: Turn, field: PageElement | null, day: string): Promise<View> {
  const look = (): Promise<View | undefined> =>
    turn.keepLooking(() => viewOfCalendar(turn, field, day), { forMs: DRAWING_MS })
  if (field && !(await turn.ask(field.document, 'expectCalendar', field.id))) {
    await click(turn, field)
    await turn.settle()
  }
  const view = await look()
  if (view) return view
  throw new ActionError(
    `No date was set: ${field ? `${field.label} did not open a calendar` : 'the page does not show exactly one calendar'} whose month can be read.`,
  )
}

async function makeTurn(turn: Turn, document: PageDocument, { id, index, text }: MonthTurn): Promise<void> {
  const control = await PageElement.at(turn, { document, id })
  // Each month may be a request of its own to wait for.
  await turn.tell(document, 'beginAction')
  if (index !== undefined) await turn.tell(document, 'chooseOption', id, index)
  else if (text === undefined) await click(turn, control)
  else await fill(turn, control, text, { replace: true })
  await turn.settle()
}

/** Undefined when nothing brings up another month. */
async function turned(turn: Turn, field: PageElement | null, day: string, from: View): Promise<View | undefined> {
  const hasMoved = async (): Promise<View | false | undefined> => {
    const view = await viewOfCalendar(turn, field, day)
    return view?.month !== from.month && view
  }
  for (const way of from.turns) {
    await makeTurn(turn, from.document, way).catch(unlessGone)
    const view = await turn.keepLooking(hasMoved, { forMs: DRAWING_MS })
    const isClick = way.index === undefined && way.text === undefined
    const isAstray = view && isClick && (view.month - from.month) * (monthOfDay(day) - from.month) < 0
    if (view) return isAstray ? undefined : view
  }
  return undefined
}

export async function openAtDay(
  turn: Turn,
  field: PageElement | null,
  day: string,
): Promise<NonNullable<View['day']> & { document: PageDocument }> {
  const seen = new Set<number>()
  let view = await open(turn, field, day)
  while (!view.day) {
    seen.add(view.month)
    const next = await turned(turn, field, day, view)
    if (!next || seen.has(next.month))
      throw new ActionError(
        `No date was set: the calendar does not go from ${monthInWords(view.month)} to ${monthInWords(monthOfDay(day))}.`,
      )
    view = next
  }
  return { ...view.day, document: view.document }
}
