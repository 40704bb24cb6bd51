import { describe, expect, test } from 'vitest'
import { Timetable } from '#main/automation/schedules/timetable'

/** A Thursday. */
const NOW = Date.parse('2026-01-01T00:00Z')
const read = (when: string, timeZone?: string) => Timetable.read({ when, timeZone }, NOW)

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
  ['end of month at 5pm', '0 17 L * *'],
  ['at 17:00 at the end of every month', '0 17 L * *'],
  ['month-end at 9', '0 9 L * *'],
  ['every quarter end at 9', '0 9 L 3,6,9,12 *'],
  ['end of the year at 9', '0 9 L 12 *'],
  ['last working day of the year at 9', '0 9 LW 12 *'],
  ['once a week on Monday at 9', '0 9 * * 1'],
  ['every Monday at 9 in March', '0 9 * 3 1'],
  ['30  8 * * MON', '30 8 * * MON'],
  ['@daily', '@daily'],
])('"%s" is %s', (when, crons) => {
  expect(read(when).stored.crons.join('|')).toBe(crons)
})

test.each([
  ['every Monday', 'Say at what time'],
  ['weekly at 9', 'Say on which day'],
  ['every day at 25', 'not a time of day'],
  ['every 7 minutes', 'does not divide'],
  ['fortnightly at 9', 'Say on which day'],
  ['biweekly on Monday at 9', 'may mean twice'],
  ['every other weekday at 9', '"other" is not understood'],
  ['every 3 days on Monday at 9', 'do not go with'],
  ['every other Monday at 9 starting soon', '"soon" is not understood'],
  ['yesterday at 9', 'has passed: Wednesday, December 31, 2025'],
  ['on 30 December at 9', 'has passed'],
  ['on 3/4 at 9', 'more than one way'],
  ['on 30 February at 9', 'not understood as a day'],
  ['Monday 5 March at 9', 'is a Thursday'],
  ['tomorrow', 'Say at what time'],
  ['tomorrow at 9 and 17', 'one time'],
  ['tomorrow at midnight', 'start of that day or its end'],
  ['tomorrow or Friday at 9', 'not understood'],
  ['next week at 9', 'which day of next week'],
  ['daily at 9 Portland time', '"Portland, Oregon" (America/Los_Angeles) or "Portland, Maine"'],
  ['daily at 9 Atlantis time', '"atlantis time" is not understood'],
  ['daily at 9 BST', 'more than one time zone'],
  ['every second Monday at 9', 'of each month'],
  ['every day except Sunday at 9', '"except" is not understood'],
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

test.each([
  ['once, tomorrow at 9', '2026-01-02T08:00'],
  ['tonight at 11', '2026-01-01T22:00'],
  ['tomorrow evening at 7', '2026-01-02T18:00'],
  ['next Monday at 3pm', '2026-01-05T14:00'],
  ['once on Thursday at 0:30', '2026-01-07T23:30'],
  ['on 5 March at 9', '2026-03-05T08:00'],
  ['Friday, March 5th, 2027 at 9am', '2027-03-05T08:00'],
  ['2026-03-29 at 2:30', '2026-03-29T01:00'],
  ['end of next month at 9', '2026-02-28T08:00'],
  ['in 3 days at 9', '2026-01-04T08:00'],
  ['in 1 hour and 30 minutes', '2026-01-01T01:30'],
  ['once in half an hour', '2026-01-01T00:30'],
])('"%s" comes once', (when, at) => {
  expect(read(when, 'Berlin').preview(NOW).next).toEqual([`${at}:00.000Z`])
})

test.each([
  ['every other Monday at 9', '2026-03-10', '03-16T08:00 03-30T07:00 04-13T07:00'],
  // 2026 has 53 weeks.
  ['fortnightly on Monday at 9', '2026-12-10', '12-21T08:00 01-04T08:00 01-18T08:00'],
  ['every other week on Monday and Friday at 9', '2026-01-01', '01-02T08:00 01-12T08:00 01-16T08:00'],
  ['every 3 weeks at 9, starting 14 January', '2026-01-01', '01-14T08:00 02-04T08:00 02-25T08:00'],
  ['every other Friday starting next week at 0:00', '2026-01-01', '01-08T23:00 01-22T23:00 02-05T23:00'],
  ['every other day at 9', '2026-01-29', '01-29T08:00 01-31T08:00 02-02T08:00'],
  ['end of every other month at 9', '2026-01-01', '01-31T08:00 03-31T07:00 05-31T07:00'],
  ['every day at 9 starting in March', '2026-01-01', '03-01T08:00 03-02T08:00 03-03T08:00'],
])('"%s" keeps its rhythm from %s on', (when, from, times) => {
  expect(timesOf(when, 'Europe/Berlin', from).join(' ')).toBe(times)
})

test('words that are saved again keep their days, also in another zone and when they are spent', () => {
  const again = (when: string, timeZone: string, days: number) =>
    Timetable.read({ when, timeZone }, NOW + days * 86_400_000, { when, ...read(when, 'UTC').stored }).words
  expect(again('tomorrow at 9', 'UTC', 5)).toMatch(/^Once, on Friday, January 2, 2026 at 9:00\sAM$/)
  expect(again('tomorrow at 9', 'Lima', 1)).toContain('January 2')
  expect(again('every other Monday at 9', 'Tokyo', 7)).toBe(
    'At 9:00 AM, on Monday, every other week, starting January 5, 2026',
  )
})

test.each([
  ['berlin', 'Europe/Berlin'],
  ['SÃO PAULO', 'America/Sao_Paulo'],
  ['Dusseldorf', 'Europe/Berlin'],
  ['Copenhagen', 'Europe/Copenhagen'],
  ['Mumbai', 'Asia/Kolkata'],
  ['San Francisco', 'America/Los_Angeles'],
  ['London', 'Europe/London'],
  ['Portland, Maine', 'America/New_York'],
  ['Japan', 'Asia/Tokyo'],
  ['Eastern', 'America/New_York'],
  ['america/new_york', 'America/New_York'],
  ['utc', 'UTC'],
])('"%s" is the zone %s, in the field and in the words', (place, zone) => {
  expect(read('daily at 9', place).timeZone).toBe(zone)
  expect(read(`at 9am ${place} time on Mondays`).stored).toMatchObject({ crons: ['0 9 * * 1'], timeZone: zone })
})

test('two zones that disagree are refused', () => {
  expect(() => read('daily at 9 in Berlin', 'Pacific/Chatham')).toThrow('Leave one of them out')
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
