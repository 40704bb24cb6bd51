import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatsOf, problemOfFormat, writeDay } from '#main/values/date-formats'
import { readDate } from '#main/values/dates'

/** A Sunday, the last day of a month, in a leap year, as the clocks in Europe go forward. */
const clock = { now: new Date('2024-03-31T10:00:00Z'), timeZone: 'Europe/Berlin' }

test.for([
  ['today', '2024-03-31'],
  ['Yesterday', '2024-03-30'],
  ['gestern', '2024-03-30'],
  ['3 days ago', '2024-03-28'],
  ['in 2 weeks', '2024-04-14'],
  ['1 month ago', '2024-02-29'],
  ['in three months', '2024-06-30'],
  ['last Friday', '2024-03-29'],
  ['first day of last month', '2024-02-01'],
  ['The last day of the previous month', '2024-02-29'],
  ['15th of next month', '2024-04-15'],
  ['end of last quarter', '2023-12-31'],
  ['start of this week', '2024-03-25'],
  ['last working day of this month', '2024-03-29'],
  ['second Tuesday of May 2025', '2025-05-13'],
  ['end of Q2', '2024-06-30'],
  ['previous working day', '2024-03-29'],
  ['3 December', '2024-12-03'],
  ['March 5, 2023', '2023-03-05'],
  ['2026-1-2', '2026-01-02'],
  ['20260102', '2026-01-02'],
  ['２０２６年１月２日', '2026-01-02'],
  [' 2026-01-02 00:00:00\u00a0', '2026-01-02'],
  ['03.04.2026', '2026-04-03'],
  ['13/04/26', '2026-04-13'],
  ['4/13/75', '1975-04-13'],
  ['5/5/2026', '2026-05-05'],
] as const)('"%s" is %s', ([text, day]) => {
  expect(readDate(text, clock)).toEqual({ day })
})

test.for([
  '',
  'soon',
  'March',
  'last month',
  '3/4',
  '2023-02-29',
  '30 February 2024',
  '31st of last month',
  'pay by tomorrow or else',
  'Monday to Friday',
  `today${' '.repeat(200)}and more`,
])('"%s" is not guessed at', (text) => {
  expect(readDate(text, clock)).toEqual({ problem: expect.stringContaining('is not a date'), isAmbiguous: false })
})

test('a date that can be read in two ways is refused until its order is known', () => {
  expect(readDate('03/04/2026', clock)).toEqual({
    problem: '"03/04/2026" can mean 3 April 2026 or 4 March 2026. Write 2026-04-03 or 2026-03-04.',
    isAmbiguous: true,
  })
  expect(readDate('03/04/2026', { ...clock, order: 'dmy' })).toEqual({ day: '2026-04-03' })
  expect(readDate('03/04/2026', { ...clock, order: 'mdy' })).toEqual({ day: '2026-03-04' })
})

test('words are counted from the day that it is in the time zone', () => {
  const now = new Date('2025-12-31T20:00:00Z')
  const inZone = (timeZone: string) => readDate('first day of last month', { now, timeZone })
  expect(inZone('America/Los_Angeles')).toEqual({ day: '2025-11-01' })
  expect(inZone('Pacific/Auckland')).toEqual({ day: '2025-12-01' })
  expect(() => inZone('Mars/Olympus')).toThrow('"Mars/Olympus" is not a time zone')
})

test('a format is taken as people write it, or told from an example', () => {
  expect(writeDay('2026-01-02', 'DD.MM.YYYY')).toBe('02.01.2026')
  expect(writeDay('2026-01-02', 'mm/dd/yyyy')).toBe('01/02/2026')
  expect(problemOfFormat('HH:ss')).toContain('is not a date format')
  expect(formatsOf('Jan 2, 2026')).toEqual(['MMM d, yyyy'])
  expect(formatsOf('03/04/2026')).toEqual(['dd/MM/yyyy', 'MM/dd/yyyy'])
  expect(formatsOf('1.2.3')).toEqual([])
})

test('any day is read back from the ways in which sites write it', async () => {
  const days = fc.date({ min: new Date('1950-01-01'), max: new Date('2099-12-31'), noInvalidDate: true })
  const formats = fc.constantFrom('yyyy/M/d', 'dd.MM.yyyy', 'd MMMM yyyy', 'MMM do, yyyy', 'EEEE, MMMM d, yyyy')
  await fc.assert(
    fc.property(days, formats, (date, format) => {
      const day = date.toISOString().slice(0, 10)
      expect(readDate(writeDay(day, format), clock)).toEqual({ day })
    }),
    { seed: 5, numRuns: 200 },
  )
})
