import { readdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { Library } from '#main/routines/library'
import { validated } from '#main/routines/validate'
import { sealedValues } from '#test/support/sealed-values'
import { temporaryFolder } from '#test/support/temporary-folder'
import { act, call, clickOn, forEach, procedureOf, set, typeInto, when, withId } from './procedures.ts'

const FIRST = procedureOf([clickOn('Save')])
const SECOND = procedureOf([clickOn('Save'), clickOn('Send')])

async function withRoutine() {
  const folder = await temporaryFolder()
  const library = await Library.open(folder, await sealedValues())
  const { id } = await library.create('Invoices', FIRST, 'Created')
  return { folder, library, id, fileOf: (name: string) => join(folder, 'routines', id, name) }
}

test('each change is a version, rolling back adds one, and all of them outlast a restart', async () => {
  const { folder, library, id } = await withRoutine()
  await library.update('invoices', 1, SECOND)
  await library.rollBack(id, 1)
  await library.rename(id, 'Bills/../2026')

  const reopened = await Library.open(folder, await sealedValues())
  expect(reopened.list()).toMatchObject([{ id, name: 'Bills/../2026', version: 3, stepCount: 1 }])
  const { procedure, versions } = await reopened.get(id)
  expect(procedure).toEqual(FIRST)
  expect(versions.map(({ note }) => note)).toEqual(['Rolled back to version 1', 'Edited', 'Created'])
  expect((await reopened.get(id, 2)).procedure).toEqual(SECOND)
  await expect(reopened.get(id, 4)).rejects.toThrow('has no version 4. Its latest is 3.')
})

test('of two edits of one version, the second is refused', async () => {
  const { library, id } = await withRoutine()
  const outcomes = await Promise.allSettled([library.update(id, 1, SECOND), library.update(id, 1, FIRST)])
  expect(outcomes).toMatchObject([
    { value: { version: 2 } },
    { reason: { message: expect.stringContaining('has changed meanwhile') } },
  ])
})

test('no two routines have one name', async () => {
  const { library, id } = await withRoutine()
  await expect(library.create('INVOICES', FIRST, 'Created')).rejects.toThrow('There is a routine "Invoices" already')
  await library.create(library.freeName('Invoices'), FIRST, 'Created')
  await expect(library.rename(id, 'invoices 2')).rejects.toThrow('already')
  await expect(library.get('invoice')).rejects.toThrow('Did you mean "Invoices"?')
  await library.rename(id, 'INVOICES')
  expect(library.list().map(({ name }) => name)).toEqual(['INVOICES', 'Invoices 2'])
})

test('deleting tells those who depend on it, and neither that nor a refusal leaves files', async () => {
  const { folder, library, id } = await withRoutine()
  const listener = vi.fn()
  library.onDeleted(listener)
  await expect(library.create('Empty', procedureOf([]), 'Created')).rejects.toThrow('It has no steps')
  await library.delete('Invoices')
  expect(listener).toHaveBeenCalledWith(id)
  expect(await readdir(join(folder, 'routines'))).toEqual([])
  await expect(library.get(id)).rejects.toThrow('There is no routine')
})

test('a damaged version can be rolled back, and a damaged routine costs no other', async () => {
  const { folder, library, id, fileOf } = await withRoutine()
  await library.create('Other', FIRST, 'Created')
  await library.update(id, 1, SECOND)
  await writeFile(fileOf('version-2.json'), '{"version":1,"da')
  await expect(library.get(id)).rejects.toThrow('Roll the routine back')
  expect(await library.rollBack(id, 1)).toMatchObject({ version: 3, procedure: FIRST })

  await writeFile(fileOf('routine.json'), '')
  const reopened = await Library.open(folder, await sealedValues())
  expect(reopened.list()).toMatchObject([{ name: 'Other' }])
  await expect(reopened.get('Invoices')).rejects.toThrow(fileOf('routine.json'))
})

const twice = clickOn('Save')
const inRepeat = withId({ kind: 'repeat' as const, sample: { role: 'link', name: 'Open' } })

test.for([
  ['Step 2: There is no input "who"', procedureOf([twice, typeInto('To', '{{who}}')])],
  ['Step 1.1: The click action has no target', procedureOf([{ ...inRepeat, steps: [act({ type: 'click' })] }])],
  ['only inside a for each', procedureOf([typeInto('To', '{{row}}')])],
  ['must end in .username', procedureOf([typeInto('To', '{{secret:bank.pin}}')])],
  ['Two steps have the id', procedureOf([twice, twice])],
  ['do not outlast a page', procedureOf([act({ type: 'click', ref: 'e1' })])],
  ['teleport', procedureOf([act({ type: 'teleport' })])],
  ['only file inputs', procedureOf([act({ type: 'upload', selector: 'input', files: ['/home/ada/notes'] })])],
  ['is not a web address', procedureOf([twice], { url: 'file:///home/ada/notes' })],
  ['The default of "day"', procedureOf([twice], { parameters: [{ name: 'day', type: 'date', default: 'soon' }] })],
  ['Two inputs are named', procedureOf([twice], { parameters: [{ name: 'a' }, { name: 'A' }] })],
] as const)('an invalid routine is refused: %s', ([problem, procedure]) => {
  expect(() => validated(procedure)).toThrow(problem)
})

const isEmpty = { field: '{{x}}', comparison: 'is_empty' } as const
const nested = (depth: number): Parameters<typeof procedureOf>[0] =>
  depth === 0 ? [clickOn('Go')] : [when(isEmpty, nested(depth - 1))]

test.for([
  ['Step 1: There is no input "x"', [typeInto('A', '{{x}}'), set('x', '1')]],
  [
    'Step 3: There is no input "y"',
    [set('x', 'a', { type: 'list' }), forEach('i', '{{x}}', [set('y', '1')]), typeInto('A', '{{y}}')],
  ],
  ['Step 2.2: There is no input "y"', [set('x', ''), when(isEmpty, [set('y', '1')], [typeInto('A', '{{y}}')])]],
  ['is a number, and has no fields', [set('x', '1', { type: 'number' }), typeInto('A', '{{x.y}}')]],
  [
    '"soon" is not a period',
    [set('x', ''), when({ field: '{{x}}', comparison: 'within', value: 'soon' }, [clickOn('Go')])],
  ],
  ['no item to skip', [withId({ kind: 'skip' })]],
  ['inside more than 8', [set('x', ''), ...nested(9)]],
] as const)('a value or a step that cannot be where it is, is refused: %s', ([problem, steps]) => {
  expect(() => validated(procedureOf([...steps]))).toThrow(problem)
})

test('a routine runs only others that exist and take its inputs, with no cycle and to a limited depth', async () => {
  const { library } = await withRoutine()
  const create = (name: string, ...steps: Parameters<typeof procedureOf>[0]) =>
    library.create(name, procedureOf(steps), '')
  await expect(create('A', call('Nothing'))).rejects.toThrow('There is no routine "Nothing"')
  await expect(create('A', call('Invoices', { who: 'x' }))).rejects.toThrow('has no input "who"')
  await library.create(
    'Unlock',
    procedureOf([typeInto('Key', '{{key}}')], { parameters: [{ name: 'key', secret: true }] }),
    '',
  )
  await expect(create('A', call('Unlock', { key: 'written out' }))).rejects.toThrow('Give it a secret input')

  for (const depth of [1, 2, 3, 4, 5])
    await create(`Depth ${depth}`, call(depth > 1 ? `Depth ${depth - 1}` : 'invoices'))
  await expect(create('Depth 6', call('Depth 5'))).rejects.toThrow('at most 5 deep')
  await expect(library.update('Invoices', 1, procedureOf([call('Depth 2')]))).rejects.toThrow(
    '"invoices" would run itself',
  )

  await library.rename('Invoices', 'Bills')
  expect(await library.callersOf('Bills')).toMatchObject([
    { name: 'Depth 1', procedure: { steps: [{ routine: 'Bills' }] } },
  ])
})

test('a version that was stored with a repeat and plain braces opens as it was meant', async () => {
  const { library, fileOf } = await withRoutine()
  const steps = [{ ...inRepeat, steps: [typeInto('Text', '{{row}} {{user.name}}')] }]
  await writeFile(fileOf('version-1.json'), JSON.stringify({ version: 2, data: { url: FIRST.url, steps } }))
  expect(validated((await library.get('Invoices')).procedure).steps).toMatchObject([
    { kind: 'for_each', as: 'row', steps: [{ action: { text: '{{row}} {{{{user.name}}' } }] },
  ])
})
