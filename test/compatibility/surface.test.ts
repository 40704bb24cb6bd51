import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { breaksOf, partsOfSchema, readParts, writeParts } from './parts.ts'
import { publicSurface } from './surface.ts'

const SNAPSHOT = join(import.meta.dirname, 'surface.yaml')
const HEADING = '# What other programs rely on, with "!" on what they must give. See docs/contributing.md.\n'

test('nothing of the public surface is gone, or has become required', async () => {
  const now = await publicSurface()
  expect(breaksOf(readParts(await readFile(SNAPSHOT, 'utf8')), now)).toEqual([])
  // Only after the check, so that renewing cannot hide a break.
  if (process.env.MODE === 'renew') await writeFile(SNAPSHOT, HEADING + writeParts(now))
})

test('what counts as a break', () => {
  const kind = (name: string, fields: z.ZodRawShape = {}) => z.object({ kind: z.literal(name), ...fields })
  const base = {
    url: z.string(),
    mode: z.enum(['ask', 'all']).optional(),
    steps: z.array(z.discriminatedUnion('kind', [kind('a'), kind('b', { text: z.string() })])),
  }
  const partsOf = (shape: z.ZodRawShape) => partsOfSchema(z.toJSONSchema(z.object(shape), { io: 'input' }), 'input')
  const breaks = (changes: z.ZodRawShape) =>
    breaksOf(readParts(writeParts(partsOf(base))), partsOf({ ...base, ...changes }))

  expect(breaks({ url: z.string().nullish(), mode: z.enum(['ask', 'all', 'step']).default('ask') })).toEqual([])
  expect(breaks({ more: z.object({ id: z.int() }).optional() })).toEqual([])
  expect(breaks({ steps: z.array(z.union([...base.steps.element.options, kind('c', { id: z.int() })])) })).toEqual([])

  expect(breaks({ more: z.int() })).toEqual(['more has become required'])
  expect(breaks({ mode: z.enum(['ask']) })).toEqual(['mode has become required', 'mode > =all is gone'])
  expect(breaks({ url: z.number() })).toEqual(['url > string is gone'])
  expect(breaks({ steps: z.array(z.union([kind('a', { id: z.int() }), kind('b')])) })).toEqual([
    'steps > [] > kind=a > id has become required',
    'steps > [] > kind=b > text is gone',
  ])
})
