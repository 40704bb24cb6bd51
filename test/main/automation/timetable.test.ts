import { describe, expect, test } from 'vitest'
import { Timetable } from '#main/automation/schedules/timetable'

const read = (when: string, timeZone = 'UTC') => Timetable.read({ when, timeZone }, Date.parse('2026-01-01T00:00Z'))

/** In UTC, as `03-29T01:30`. */
function timesOf(when: string, timeZone: string, from: string, count = 3) {
  const { next } = read(when, timeZone).preview(Date.parse(from))
  return next.slice(0, count).map((at) => at.slice(5, 16))
}

test.each([
  ['every day at 9', '0 9 * * *'],
  ['Daily at 9:30 p.m.', '30 21 * * *'],
  ['every weekday at 9am', '0 9 * * 1-5'],
  ['weekends at noon', '0 12 * * 6,0'],
  ['Mondays, Wednesdays and Fridays at 17:45', '45 17 * * 1,3,5'],
  ['mon-thu at 12am', '0 0 * * 1-4'],
  ['every evening at 7', '0 19 * * *'],
  ['every night at 2', '0 2 * * *'],
  ['at 9 and 17:30', '0 9 * * *|30 17 * * *'],
  ['hourly', '0 * * * *'],
  ['every half hour', '*/30 * * * *'],
  ['every 15 minutes between 9 and 5 on weekdays', '*/15 9-16 * * 1-5'],
  ['every 10m', '*/10 * * * *'],
  ['every March 1st at 9', '0 9 1 3 *'],
  ['every 2 hours', '0 */2 * * *'],
  ['first day of each month at 8:30', '30 8 1 * *'],
  ['on the 1st and 15th at 9', '0 9 1,15 * *'],
  ['last day of the month at 6pm', '0 18 L * *'],
  ['first Monday of every month at 9', '0 9 * * 1#1'],
  ['first day of each quarter at 9', '0 9 1 1,4,7,10 *'],
  ['every 1 March at 9', '0 9 1 3 *'],
  ['30  8 * * MON', '30 8 * * MON'],
  ['@daily', '@daily'],
])('"%s" is %s', (when, crons) => {
  expect(read(when).crons.join('|')).toBe(crons)
})

test.each([
  ['every Monday', 'Say at what time'],
  ['weekly at 9', 'Say on which day'],
  ['every day at 25', 'not a time of day'],
  ['every 7 minutes', 'does not divide'],
  ['every other Monday at 9', 'cannot take every other'],
  ['fortnightly at 9', 'cannot take every other'],
  ['every second Monday at 9', 'of each month'],
  ['every day except Sunday at 9', '"except" is not understood'],
  ['every 3 days at 9', 'not understood'],
  ['61 9 * * *', 'is not a schedule'],
  ['0 9 30 2 *', 'never comes'],
])('"%s" is refused, and not guessed at', (when, message) => {
  expect(() => read(when)).toThrow(message)
})

test('a timing is said back, in its own time zone', () => {
  expect(read('every weekday at 9').words).toBe('At 9:00 AM, Monday through Friday')
  expect(timesOf('every weekday at 9', 'Asia/Kolkata', '2026-01-02T00:00Z', 2)).toEqual(['01-02T03:30', '01-05T03:30'])
  expect(timesOf('last weekday of each month at 9', 'UTC', '2026-01-01', 2)).toEqual(['01-30T09:00', '02-27T09:00'])
  expect(timesOf('first weekday of each month at 9', 'UTC', '2026-07-02', 1)).toEqual(['08-03T09:00'])
  expect(() => read('@daily', 'Mars/Base')).toThrow('There is no time zone "Mars/Base"')
})

describe('daylight saving', () => {
  const spring = (when: string, from = '03-28T00:00') => timesOf(when, 'Europe/Berlin', `2026-${from}Z`)
  const autumn = (when: string, from = '10-24T00:00') => timesOf(when, 'Europe/Berlin', `2026-${from}Z`)

  test('a time of day stays that time on the wall', () => {
    expect(spring('daily at 9')).toEqual(['03-28T08:00', '03-29T07:00', '03-30T07:00'])
    expect(autumn('daily at 9')).toEqual(['10-24T07:00', '10-25T08:00', '10-26T08:00'])
  })

  test('a time that the clocks skip still runs that day', () => {
    expect(spring('daily at 2:30')).toEqual(['03-28T01:30', '03-29T01:00', '03-30T00:30'])
    expect(spring('0 */2 * * *', '03-28T22:00')).toEqual(['03-28T23:00', '03-29T01:00', '03-29T02:00'])
  })

  test('a time that the clocks repeat runs once, from wherever it is looked for', () => {
    expect(autumn('daily at 2:30')).toEqual(['10-24T00:30', '10-25T00:30', '10-26T01:30'])
    expect(autumn('daily at 2:30', '10-25T01:10')[0]).toBe('10-26T01:30')
  })

  test('what goes on in every hour keeps its pace', () => {
    expect(spring('hourly', '03-28T23:30')).toEqual(['03-29T00:00', '03-29T01:00', '03-29T02:00'])
    expect(autumn('every 30 minutes', '10-25T00:10')).toEqual(['10-25T00:30', '10-25T01:00', '10-25T01:30'])
  })
})
