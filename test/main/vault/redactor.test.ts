import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Redactor } from '#main/vault/redactor'

function knowing(...secrets: string[]) {
  const redactor = new Redactor()
  for (const secret of secrets) redactor.add(secret)
  return redactor
}

test('hides any secret as it is, in an address, in JSON and in base64', async () => {
  const spellings = [
    String,
    encodeURIComponent,
    (secret: string) => new URLSearchParams({ '': secret }).toString().slice(1),
    (secret: string) => JSON.stringify(secret).slice(1, -1),
    (secret: string) => Buffer.from(secret).toString('base64url'),
  ]
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme', minLength: 6 }), async (middle) => {
      const secret = `a${middle}z`
      for (const spell of spellings) expect(knowing(secret).text(`<${spell(secret)}>`)).toBe('<[secret]>')
    }),
    { seed: 11, numRuns: 200 },
  )
})

test('hides a short secret only where it stands alone, and overlapping secrets whole', () => {
  expect(knowing('4711').text('PIN 4711, order 147110')).toBe('PIN [secret], order 147110')
  const child = new Redactor(knowing('orchard-gate'))
  child.add('gate-keeper')
  expect(child.text('ORCHARD-GATE-keeper!')).toBe('[secret]!')
  expect(child.root.text('gate-keeper')).toBe('gate-keeper')
})

test('leaves its own mark, and the keywords of our records, alone', () => {
  const redactor = knowing('secret', 'running')
  expect(redactor.text(redactor.text('a secret'))).toBe('a [secret]')
  expect(redactor.json({ state: { phase: 'running', reason: 'running' }, list: ['running', 1] })).toEqual({
    state: { phase: 'running', reason: '[secret]' },
    list: ['[secret]', 1],
  })
})
