import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { StoredTimetable, Timetable } from '#main/automation/schedules/timetable'
import { oneOf, runs, soup, unlessRefused } from './fuzz.ts'

const NOW = Date.parse('2026-03-27T12:00:00Z')
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'
const timeZone = 'Europe/Berlin'

const phrase = oneOf(
  'every|and|to|the|of each month|quarterly|year|weekday|weekend|monday|fri|first|fifth|last|0th|6th|29th|31st|32nd|day|' +
    'feb|april|0|5|30|at 9|at 2:30|at 12am|at 24|at :15|noon|night|every 15 minutes|every 0 hours|every 5 hours|hourly|' +
    'every half hour|between 9 and 5|from 23 to midnight|from 0 to 0|once|tomorrow|next|in 2 hours|' +
    'every other|every 3 weeks|every 0 days|fortnightly|starting|2027|2027-02-30|end of month|year end|Berlin time|in Lima',
  '|',
)
const words = fc.tuple(soup(phrase, { glue: ' ', most: 4 }), oneOf('| at 9', '|')).map((parts) => parts.join(''))
const field = fc.oneof(
  oneOf('* 1 2 5'),
  oneOf('* 0 7 31 60 */0 */7 5-1 1-5/2 1,2 , - ? L LW 15W 31W 5L 1#5 +1 FEB MON'),
)
const cron = fc.oneof(
  { arbitrary: fc.array(field, { minLength: 4, maxLength: 7 }).map((fields) => fields.join(' ')), weight: 9 },
  { arbitrary: oneOf('@daily @midnight @hourly @weekly @annually @reboot @DAILY @x'), weight: 1 },
)

test.for(Object.entries({ words, cron }))('a timing in %s is refused, or has times to come', async ([, timing]) => {
  const property = fc.asyncProperty(timing, async (when) => {
    const timetable = await unlessRefused(() => Timetable.read({ when, timeZone }, NOW))
    if (!timetable) return
    const preview = timetable.preview(NOW)
    const times = [NOW, ...preview.next.map(Date.parse)]
    expect(times.length).toBeGreaterThan(1)
    expect(times).toEqual([...new Set(times)].sort((a, b) => a - b))
    expect(preview.words).not.toMatch(/undefined|NaN|null|%s/)
    // As it is read from the disk.
    expect(new Timetable(StoredTimetable.parse(JSON.parse(JSON.stringify(timetable.stored)))).after(NOW)).toBe(times[1])
  })
  await fc.assert(property, runs(300))
})

test('a day and a time in words come on that day at that time', async () => {
  const property = fc.property(oneOf(DAYS), fc.integer({ min: 1, max: 12 }), fc.nat(59), oneOf('AM PM'), (...parts) => {
    const [day, hour, minute, half] = parts
    const time = `${hour}:${String(minute).padStart(2, '0')} ${half}`
    const next = Timetable.read({ when: `every ${day} at ${time}`, timeZone: 'UTC' }, NOW).after(NOW)
    const shown = { weekday: 'long', hour: 'numeric', minute: '2-digit', timeZone: 'UTC' } as const
    expect(new Date(next).toLocaleString('en-US', shown).replace(/\s/g, ' ')).toBe(`${day} ${time}`)
  })
  await fc.assert(property, runs(50))
})
