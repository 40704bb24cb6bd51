/** Counting on the calendar, which cron cannot do. Days are written `yyyy-MM-dd`, so no clock change shifts a count. */

import { Cron } from 'croner'
import { addDays } from 'date-fns/addDays'
import { addMonths } from 'date-fns/addMonths'
import { addWeeks } from 'date-fns/addWeeks'
import { addYears } from 'date-fns/addYears'
import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays'
import { differenceInCalendarISOWeeks } from 'date-fns/differenceInCalendarISOWeeks'
import { differenceInCalendarMonths } from 'date-fns/differenceInCalendarMonths'
import { differenceInCalendarYears } from 'date-fns/differenceInCalendarYears'
import { format } from 'date-fns/format'
import { parseISO } from 'date-fns/parseISO'
import { startOfDay } from 'date-fns/startOfDay'
import { startOfISOWeek } from 'date-fns/startOfISOWeek'
import { startOfMonth } from 'date-fns/startOfMonth'
import { startOfYear } from 'date-fns/startOfYear'
import { z } from 'zod'
import { ISO_FORMAT } from '#main/values/date-formats'
import { momentOf } from '#main/values/dates'

/** "Every 3 weeks". */
export const Rhythm = z.object({ count: z.int().min(2), unit: z.enum(['day', 'week', 'month', 'year']) })
export type Rhythm = z.infer<typeof Rhythm>

/** The moment that a timing was written, and what "today" meant then. */
export const Written = z.object({ now: z.number(), today: z.iso.date() })
export type Written = z.infer<typeof Written>

const UNITS = {
  day: { between: differenceInCalendarDays, add: addDays, startOf: startOfDay },
  week: { between: differenceInCalendarISOWeeks, add: addWeeks, startOf: startOfISOWeek },
  month: { between: differenceInCalendarMonths, add: addMonths, startOf: startOfMonth },
  year: { between: differenceInCalendarYears, add: addYears, startOf: startOfYear },
}

export const toDate = (day: string): Date => parseISO(`${day}T12:00`)
export const toDay = (date: Date): string => format(date, ISO_FORMAT)
export const dayAt = (time: number, timeZone: string): string => momentOf({ now: new Date(time), timeZone }).day

/** When a zone's clocks show this time on this day. `time` is the minute and the hour of a cron pattern. */
export function timeOn(day: string, time: string, timeZone: string): number {
  const date = toDate(day)
  const cron = new Cron(`${time} ${date.getDate()} ${date.getMonth() + 1} *`, {
    timezone: timeZone,
    fixedTimeRule: 'no-wildcard',
  })
  return cron.nextRun(addDays(date, -3))?.getTime() ?? Infinity
}

/** The day itself if it is in one of the rhythm's days, weeks or months, or else the first day of the next of them. */
export function dayInRhythm(day: string, { count, unit }: Rhythm, firstDay: string): string {
  const { between, add, startOf } = UNITS[unit]
  const past = between(toDate(day), toDate(firstDay)) % count
  return past === 0 ? day : toDay(startOf(add(toDate(day), count - past)))
}
