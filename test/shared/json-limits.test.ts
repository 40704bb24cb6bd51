import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { excessOfJson } from '#shared/commands/json-limits'

const depthOf = (value: unknown): number =>
  typeof value === 'object' && value !== null ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0

test('measures depth as a parser would, whatever the strings hold', async () => {
  const awkward = fc.string({ unit: fc.constantFrom(...Array.from('"\\[]{},a')) })
  await fc.assert(
    fc.property(awkward, fc.jsonValue(), awkward, (before, inner, after) => {
      const value = [before, { [after]: inner }, after]
      const excessAt = (depth: number) => excessOfJson(JSON.stringify(value), { depth, values: Infinity })
      expect(excessAt(depthOf(value))).toBeNull()
      expect(excessAt(depthOf(value) - 1)).toContain('levels deep')
    }),
  )
})
