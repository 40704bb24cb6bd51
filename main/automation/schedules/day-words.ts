/** The days in a schedule's words, as the last three fields of a cron pattern. */

import { refuse } from '#shared/errors'
import type { Phrases } from './phrases.ts'

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat']
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
const RANKS = ['first', 'second', 'third', 'fourth', 'fifth']

const WEEKDAY = '(?:sun|mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:day)?s?'
const WORKDAY = '(?:week|work|working|business) ?days?'
const MONTH =
  'jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?'
const RANK = String.raw`(?:${RANKS.join('|')}|last|\d{1,2}(?:st|nd|rd|th))`

const whole = (pattern: string): RegExp => new RegExp(String.raw`\b(?:${pattern})\b`, 'g')
const weekdayOf = (name = ''): number => WEEKDAYS.indexOf(name.slice(0, 3))
const rankOf = (text = ''): string => (text === 'last' ? 'L' : String(RANKS.indexOf(text) + 1 || Number.parseInt(text)))
const field = (values: (string | number)[]): string => [...new Set(values)].join(',') || '*'

/** "The first and third Monday". */
function readRankedWeekdays(phrases: Phrases): string[] {
  return phrases.takeAll(whole(`(${RANK}(?: and ${RANK})*) (${WEEKDAY})`)).flatMap(([, ranks = '', day]) =>
    ranks
      .split(' and ')
      .map(rankOf)
      .map((rank) => `${weekdayOf(day)}${rank === 'L' ? rank : `#${rank}`}`),
  )
}

function readWeekdays(phrases: Phrases): string[] {
  const ranges = phrases.takeAll(whole(`(?:from )?(${WEEKDAY}) ?(?:-|to|through|thru) ?(${WEEKDAY})`))
  return [
    ...ranges.flatMap(([, from, to]) => {
      const [first, last] = [weekdayOf(from), weekdayOf(to)]
      if (first <= last) return `${first}-${last}`
      return [...WEEKDAYS.keys()].filter((day) => day >= first || day <= last).map(String)
    }),
    ...phrases.takeAll(whole(WORKDAY)).map(() => '1-5'),
    ...phrases.takeAll(whole('weekends?')).flatMap(() => ['6', '0']),
    ...phrases.takeAll(whole(WEEKDAY)).map(([day]) => String(weekdayOf(day))),
  ]
}

function readMonths(phrases: Phrases, dates: string[]): number[] {
  if (phrases.take(/\bquarter(?:ly)?\b/))
    return dates.every((date) => date.includes('L')) ? [3, 6, 9, 12] : [1, 4, 7, 10]
  return phrases.takeAll(whole(MONTH)).map(([name = '']) => MONTHS.indexOf(name.slice(0, 3)) + 1)
}

export function readDays(phrases: Phrases): string {
  if (/\b(?:other|fortnight|bi-?weekly)/.test(phrases.rest))
    refuse('A schedule cannot take every other day, week or month. Name the days, such as "the 1st and 15th at 9".')
  const ranked = readRankedWeekdays(phrases)
  const workdays = phrases.takeAll(whole(`(first|1st|last) ${WORKDAY}`)).map(([, rank]) => `${rankOf(rank)}W`)
  const weekdays = readWeekdays(phrases)
  const numbered = phrases.takeAll(
    whole(String.raw`${RANK}|(?<=(?:\bday|\bthe|${MONTH}) )\d\d?|\d\d?(?= (?:${MONTH}))`),
  )
  const dates = [...workdays, ...numbered.map(([rank]) => rankOf(rank))]
  const months = readMonths(phrases, [...dates, ...ranked])

  const [period] = phrases.take(/\b(?:week|month|year)(?:ly)?\b|\bannually\b/) ?? []
  const namesMonths = months.length > 0
  if (dates.length > 0 && weekdays.length + ranked.length > 0)
    refuse('Name days of the week or of the month, but not both.')
  // "Every second Monday" and "every second day" may as well mean every other one.
  if (ranked.length + dates.length > 0 && !period && !namesMonths && !/\bthe\b/.test(phrases.rest))
    refuse('If a day of the month is meant, add "of each month".')
  if (period?.startsWith('week') && weekdays.length === 0) refuse('Say on which day, such as "every Monday at 9".')
  if (period?.startsWith('month') && dates.length + ranked.length === 0)
    refuse('Say on which day of the month, such as "first day of each month at 9".')
  if (
    (/^(?:year|annual)/.test(period ?? '') && !namesMonths) ||
    (namesMonths && dates.length + ranked.length + weekdays.length === 0)
  )
    refuse('Say on which day and in which month, such as "every 1 March at 9".')
  return [dates, months, [...ranked, ...weekdays]].map(field).join(' ')
}
