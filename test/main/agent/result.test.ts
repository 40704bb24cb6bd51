import { expect, test } from 'vitest'
import { resultOf } from '#main/agent/result'
import { ResultSchema } from '#shared/model/results'

const item = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] }
const list = { type: 'array', items: item }
const report = { type: 'object', properties: { title: { type: 'string' }, items: list }, required: ['title', 'items'] }

test('rows are the result, or fill its one list', () => {
  expect(resultOf(undefined, [{ n: 1 }], undefined)).toBe('[{"n":1}]')
  expect(resultOf('Done', [{ n: 1 }], list)).toBe('[{"n":1}]')
  expect(resultOf('{"title":"A"}', [{ n: 1 }], report)).toBe('{"title":"A","items":[{"n":1}]}')
  expect(resultOf('[{"n":1}]', [{ n: '1' }], list)).toBe('[{"n":1}]')
  expect(resultOf('42', [], { type: 'string' })).toBe('"42"')
})

test('a result or a schema that does not fit says why', () => {
  expect(() => resultOf('[{"n":"one"}]', [], list)).toThrow(/does not fit the schema.*number/)
  expect(() => resultOf(undefined, [], report)).toThrow('does not fit')
  expect(ResultSchema.safeParse({ type: 'thing' }).error?.message).toContain('no JSON Schema')
})
