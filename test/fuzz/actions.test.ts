import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseAction } from '#main/actions/parse'
import { actions } from '#main/actions/registry'
import { MalformedReply } from '#main/agent/decider'
import { resultOf } from '#main/agent/result'
import { ActionError } from '#main/browser/errors'
import { keysOf } from '#main/browser/input/keyboard'
import { ResultSchema } from '#shared/model/results'
import { anyText, oneOf, runs, soup, unlessRefused } from './fuzz.ts'

test('an action is refused, or is read the same from its journal', async () => {
  const value = fc.oneof(oneOf('e1 down bottom a.example '), anyText, fc.nat(5), fc.jsonValue({ maxDepth: 1 }))
  const given = actions.map(({ type, fields }) => {
    const shape = Object.fromEntries(Object.keys(fields.shape).map((field) => [field, value]))
    return fc.record(shape, { requiredKeys: [] }).map((some) => ({ ...some, type }))
  })
  const property = fc.asyncProperty(fc.oneof(...given), async (action) => {
    const parsed = await unlessRefused(() => parseAction(action))
    if (!parsed) return
    const journalled = JSON.stringify(parsed.action)
    expect(JSON.stringify(parseAction(JSON.parse(journalled)).action)).toBe(journalled)
  })
  await fc.assert(property, runs(1000))
})

test('a chord is refused, or is modifiers and at most one key', async () => {
  const chords = soup(oneOf('ctrl cmd Shift AltLeft Enter Tab return a V KeyV Digit1 + '), { glue: '+', most: 4 })
  const property = fc.property(chords, (chord) => {
    try {
      for (const held of keysOf(chord).slice(0, -1)) expect(held).toMatch(/^(Alt|Control|Meta|Shift)/)
    } catch (error) {
      if (!(error instanceof ActionError)) throw error
    }
  })
  await fc.assert(property, runs(300))
})

test('a schema that is accepted judges any result, or is refused then', async () => {
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(
      oneOf('type $ref items anyOf allOf properties required enum pattern minimum default'),
      tie('part'),
      { maxKeys: 3 },
    ),
    part: fc.oneof(
      { maxDepth: 2 },
      oneOf('object array string integer # ( a'),
      fc.jsonValue({ maxDepth: 0 }),
      tie('schema'),
      fc.array(tie('schema'), { maxLength: 2 }),
      fc.constant([{ $ref: '#' }]),
    ),
  }))
  const property = fc.asyncProperty(schema, fc.json({ maxDepth: 2 }), async (given, said) => {
    const { data } = ResultSchema.safeParse(given)
    try {
      if (data) await unlessRefused(() => JSON.parse(resultOf(said, [], data)!))
    } catch (error) {
      if (!(error instanceof MalformedReply)) throw error
    }
  })
  await fc.assert(property, { ...runs(500), examples: [[{ allOf: [{ $ref: '#' }] }, '0']] })
})
