import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { inputValues, readValue } from '#main/routines/inputs/values'
import { readTime, valueForInput } from '#main/values/field-values'
import { textOf } from '#shared/model/values'
import { alterationsOf } from '#shared/text/alterations'
import { DECIMAL_SIGNS, readNumber } from '#shared/text/numbers'
import { anyText, oneOf, runs, soup } from './fuzz.ts'

const clock = { now: new Date('2026-03-31T12:00:00Z'), timeZone: 'UTC' }
const figures = fc.oneof(soup(oneOf("0|1|12|234|007|,|.|'| |-|−|+", '|'), { most: 6 }), anyText)

/** An amount, and how some country writes it. */
const amounts = fc
  .record({
    units: fc.integer({ min: -2e9, max: 2e9 }),
    decimals: fc.nat(4),
    locale: oneOf('en-US de-DE fr-FR de-CH sv-SE en-IN pt-BR'),
    useGrouping: fc.boolean(),
  })
  .map(({ units, decimals, locale, useGrouping }) => {
    const amount = units / 10 ** decimals
    const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals }
    return { amount, text: amount.toLocaleString(locale, { ...digits, useGrouping }) }
  })

test('a number of any country is read as itself, or is ambiguous', async () => {
  const property = fc.property(amounts, ({ amount, text }) => {
    const reading = readNumber(text)
    if ('number' in reading) expect(Number(reading.number)).toBe(amount)
    else expect([reading.isAmbiguous, text]).toEqual([true, expect.stringMatching(/^\D?\d{1,3}[.,]\d{3}$/)])
  })
  await fc.assert(property, runs(1000))
})

test('a number parameter comes to the same when it is read again, and reaches its steps as the same amount', async () => {
  const texts = fc.oneof(
    figures,
    amounts.map(({ text }) => text),
  )
  const property = fc.property(texts, fc.constantFrom(...DECIMAL_SIGNS), (text, decimal) => {
    const parameter = { name: 'it', type: 'number', default: null, decimal } as const
    const [reading, meant] = [readValue(parameter, text, clock), readNumber(text)]
    if (!('value' in reading)) return
    expect(readValue(parameter, reading.value, clock)).toEqual(reading)
    const { it } = inputValues([parameter], { it: reading.value })
    expect(Number(textOf(it!)!.replace(decimal, '.'))).toBe('number' in meant && Number(meant.number))
  })
  await fc.assert(property, { ...runs(1000), examples: [['1.2340', ',']] })
})

test('a number field is given only what it can hold', async () => {
  const property = fc.property(figures, (text) => {
    const reading = valueForInput('number', text, clock)
    if ('value' in reading) expect(reading.value).toMatch(/^(-?\d*\.?\d+)?$/)
  })
  await fc.assert(property, runs(1000))
})

test('a number that loses its decimal sign or its minus has changed its meaning', async () => {
  const property = fc.property(amounts, ({ amount, text }) => {
    const digits = text.replace(/\D/g, '')
    if (Number(digits) !== amount && 'number' in readNumber(text))
      expect(alterationsOf(text, digits)).toEqual(['meaning'])
  })
  await fc.assert(property, runs(1000))
})

test('a time is refused, or is one that is read back as itself', async () => {
  const property = fc.property(soup(oneOf('0|5|12|23|24|59|60|:|.|h| |am|pm', '|'), { most: 6 }), (text) => {
    const time = readTime(text)
    if (time === undefined) return
    expect(time).toMatch(/^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?$/)
    expect(readTime(time)).toBe(time)
  })
  await fc.assert(property, runs(2000))
})
