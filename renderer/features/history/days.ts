import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays'
import { formatISO } from 'date-fns/formatISO'
import { subDays } from 'date-fns/subDays'

const DAYS_BY_NAME = 8
const SPANS = [7, 30]

const day = new Intl.DateTimeFormat(undefined, { weekday: 'long', month: 'short', day: 'numeric' })
const dayOfYear = new Intl.DateTimeFormat(undefined, {
  weekday: 'long',
  month: 'short',
  day: 'numeric',
  year: 'numeric',
})

/** With its weekday, which is how people remember when something happened. */
export function nameOfDay(at: number, now: number): string {
  const isThisYear = new Date(at).getFullYear() === new Date(now).getFullYear()
  return ['Today', 'Yesterday'][differenceInCalendarDays(now, at)] ?? (isThisYear ? day : dayOfYear).format(at)
}

/** Each of the last days, and the last week and month. */
export function dayChoices(now: number): { label: string; days: [first: string, last: string] }[] {
  const ago = (count: number): string => formatISO(subDays(now, count), { representation: 'date' })
  return [
    { label: 'Any day', days: ['', ''] },
    ...Array.from({ length: DAYS_BY_NAME }, (_, count) => ({
      label: nameOfDay(subDays(now, count).getTime(), now),
      days: [ago(count), ago(count)] satisfies [string, string],
    })),
    ...SPANS.map((span) => ({ label: `Last ${span} days`, days: [ago(span - 1), ''] satisfies [string, string] })),
  ]
}
