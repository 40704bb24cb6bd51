import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readValue } from '#main/routines/inputs/values'
import { placeholdersIn } from '#main/secrets/placeholders'
import { formatsOf, isInFormat, problemOfFormat } from '#main/values/date-formats'
import { readDate } from '#main/values/dates'
import { Parameter } from '#shared/model/routines'
import { anyText, oneOf, runs, soup } from './fuzz.ts'

const clock = { now: new Date('2026-03-31T12:00:00Z'), timeZone: 'UTC' }

const number = oneOf('0 1 03 12 29 31 99 0000 0026 0500 1999 2026 9999 12345 99999999999')
const unit = oneOf('days weeks months quarters years')
const word = oneOf('first last next end of day month year q1 q5 feb März friday working the today 31st 0th 9:00')
const dates = fc.oneof(
  fc.tuple(number, oneOf('- / .'), number, number).map(([a, mark, b, c]) => [a, b, c].join(mark)),
  fc
    .tuple(number, unit, fc.boolean())
    .map(([count, of, isPast]) => (isPast ? `${count} ${of} ago` : `in ${count} ${of}`)),
  fc.tuple(oneOf('end of|first day of|last friday of q1|3 March', '|'), number).map((parts) => parts.join(' ')),
  soup(fc.oneof(word, number), { glue: ' ', most: 5 }),
)

test('a date is refused, or is a day that is read back as itself', async () => {
  const property = fc.property(dates, (text) => {
    const reading = readDate(text, clock)
    if (!('day' in reading)) return
    expect(reading.day).toMatch(/^\d{4}-\d\d-\d\d$/)
    expect(readDate(reading.day, clock)).toEqual(reading)
    const [, yearsAgo] = /^(\d+) years ago$/.exec(text) ?? []
    if (yearsAgo) expect(reading.day).toBe(`${2026 - Number(yearsAgo)}-03-31`)
    const [, year] = /\b(\d{4})$/.exec(text) ?? []
    if (year && /^(end|first day) of \d+$/.test(text)) expect(reading.day.slice(0, 4)).toBe(year)
  })
  await fc.assert(property, { ...runs(400), examples: [['in 9999 years'], ['1999 years ago'], ['end of 0026']] })
})

test('a format that is told from a date writes that date', async () => {
  const property = fc.property(dates, (text) => formatsOf(text).every((format) => isInFormat(text, format)))
  await fc.assert(property, runs(100))
})

test('a date is written in any format that is accepted, and in no other', async () => {
  const formats = soup(oneOf("d|dd|do|DD|M|mm|MMM|yy|YYYY|EEE|H|o|'|''|'at'|.|/| |年", '|'), { most: 5 })
  const property = fc.property(formats, oneOf('2026-03-04|today|4|04.03.2026', '|'), (format, text) => {
    const reading = readValue({ name: 'day', type: 'date', default: null, format }, text, clock)
    if (!text.startsWith('4')) expect(reading).toHaveProperty(format && problemOfFormat(format) ? 'problem' : 'value')
  })
  await fc.assert(property, { ...runs(600), examples: [['d dd', '4 04']] })
})

test('no value of any type brings in a secret, and text and numbers stay as they are written', async () => {
  const texts = soup(oneOf('{{|}}|{{secret:|{{ SECRET :|a.password|1|,234|.5|-| |/', '|'), { most: 4 })
  const types = fc.constantFrom(...Parameter.shape.type.unwrap().options)
  const property = fc.property(types, fc.oneof(texts, anyText), (type, text) => {
    const reading = readValue({ name: 'it', type, default: null }, text, clock)
    if (!('value' in reading)) return
    expect(placeholdersIn(`${reading.value}a.password}}`)).toEqual([])
    if (type === 'text') expect(reading.value).toBe(text)
    if (type === 'number') expect(reading.value).toBe(text.trim())
  })
  await fc.assert(property, runs(400))
})
