import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { readRoutineFile, writeRoutineFile } from '#main/routines/export/routine-file'
import { MAX_STEPS } from '#shared/model/steps'
import { act, clickOn, procedureOf, typeInto, withId } from './procedures.ts'

const ROUTINE = {
  name: 'Zoë’s invoices',
  procedure: procedureOf([typeInto('Note', 'Dear {{customer}},\n\n  thanks'), clickOn('Pay', { row: ['007'] })], {
    parameters: [{ name: 'customer', default: 'no' }],
  }),
}
const FILE = writeRoutineFile(ROUTINE)
const HEAD = 'format: wheelhouse-routine\nversion: 1\nname: Mine\nurl: shop.example\n'

test.for([
  ['with a BOM and Windows line ends', `\uFEFF${FILE.replaceAll('\n', '\r\n')}`],
  ['with old Mac line ends', FILE.replaceAll('\n', '\r')],
  ['with a comment, markers and no last line end', `# Mine\n---\n${FILE}...`],
  ['in a Markdown fence, from a chat', `\`\`\`yaml\n${FILE}\`\`\`\n`],
  ['by a formatter', stringify(parse(FILE), { indent: 4, sortMapEntries: true, singleQuote: true, blockQuote: false })],
  ['as JSON', JSON.stringify(parse(FILE), null, '\t')],
  ['without its quotes', FILE.replace('"007"', '007')],
] as const)('a file is read when it was saved again %s', ([, text]) => {
  expect(readRoutineFile(text)).toEqual(ROUTINE)
})

test('a file that was typed by hand needs no ids, and keeps what looks like a number as text', () => {
  const steps = `steps:
  - { kind: action, action: { type: type, text: 1.50 }, target: { role: textbox, name: 2026, testId: 01 } }
  - { kind: check, text: true }`
  const [first, second] = readRoutineFile(HEAD + steps).procedure.steps
  expect([first, second]).toMatchObject([
    { action: { text: '1.50' }, target: { name: '2026', testId: '01' } },
    { text: 'true' },
  ])
  expect(first!.id).not.toBe(second!.id)
})

const manySteps = (count: number) => `${HEAD}steps:\n${'  - { kind: check, text: Paid }\n'.repeat(count)}`

test.for([
  ['empty', '', "not a routine's file"],
  ['a table', 'name,url\nMine,shop.example\n', "not a routine's file"],
  ['cut short', FILE.slice(0, FILE.indexOf('007')), 'not valid YAML'],
  ['two files in one', `${FILE}---\n${FILE}`, 'one routine'],
  ['from the future', FILE.replace('version: 2', 'version: 3'), 'Update Wheelhouse'],
  ['misspelt', FILE.replace('row:', 'rows:'), 'steps.1.target.rows: A routine has no such field'],
  ['of an unknown kind', `${HEAD}steps: [{ kind: teleport, code: x }]`, 'steps.0.kind'],
  ['with a key twice', `${FILE}url: https://other.example`, 'the key "url" twice'],
  ['with __proto__', `${FILE}__proto__: { intent: x }`, '__proto__: A routine has no such field'],
  ['with aliases', `${HEAD}a: &a [x, x]\nsteps: [*a, *a]`, 'may not use an alias'],
  ['nested in brackets', `${HEAD}steps: ${'['.repeat(100_000)}`, 'levels deep'],
  ['nested in dashes', `${HEAD}steps:\n${'- '.repeat(100_000)}x`, 'levels deep'],
  ['huge', `${HEAD}steps: [${'1,'.repeat(1_000_000)}]`, 'at most 500,000 tokens'],
  ['with too many steps', manySteps(MAX_STEPS + 1), String(MAX_STEPS)],
] as const)('a file is refused when it is %s', ([, text, problem]) => {
  expect(() => readRoutineFile(text)).toThrow(
    expect.objectContaining({ kind: 'usage', message: expect.stringContaining(problem) }),
  )
})

test('a file with an error for each character is refused at once, and the first is told', () => {
  const before = process.cpuUsage()
  expect(() => readRoutineFile(HEAD + ']'.repeat(160_000))).toThrow(/not valid YAML: .* at line 5, column 1\.$/)
  expect(process.cpuUsage(before).user / 1000).toBeLessThan(2500)
})

test('a file cannot choose what is uploaded', () => {
  const upload = act({ type: 'upload', selector: 'input', files: ['{{scan}}'] })
  const procedure = procedureOf([upload], { parameters: [{ name: 'scan', type: 'file', default: '/home/ada/notes' }] })
  const { parameters } = readRoutineFile(writeRoutineFile({ name: 'Mine', procedure })).procedure
  expect(parameters).toEqual([{ name: 'scan', type: 'file', default: null }])
})

test('any routine comes back from its file as it was', async () => {
  const marks =
    'null|~|007|1e3|true|: |- | #|*a|&a|!!|"|\'|\\|---|...|```|{{a}}|é|😀| |\t|\n|\r|\0|\u0085|\u2028|\uFEFF'
  const piece = fc.oneof(fc.constantFrom(...marks.split('|')), fc.string({ unit: 'binary', maxLength: 3 }))
  const text = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(''))
  const words = text.map((each) => each.trim()).filter(Boolean)
  const target = fc.record(
    { role: text, name: text, href: text, row: fc.array(text, { maxLength: 2 }), inForm: fc.boolean() },
    { requiredKeys: ['role', 'name'] },
  )
  const action = fc.tuple(text, target).map(([typed, field]) => act({ type: 'type', text: typed }, field))
  const actions = fc.array(action, { minLength: 1, maxLength: 2 })
  const step = fc.oneof(
    action,
    fc.record({ kind: fc.constant('check'), text: words, shown: fc.boolean() }).map(withId),
    fc.record({ kind: fc.constant('sign_in'), credential: fc.option(text), steps: actions }).map(withId),
    fc.record({ kind: fc.constant('repeat'), sample: target, steps: actions }).map(withId),
  )
  await fc.assert(
    fc.property(words, text, fc.option(text), fc.array(step, { maxLength: 4 }), (name, intent, preset, steps) => {
      const routine = { name, procedure: procedureOf(steps, { intent, parameters: [{ name: 'a', default: preset }] }) }
      expect(readRoutineFile(writeRoutineFile(routine))).toEqual(routine)
    }),
    { seed: 5, numRuns: 300 },
  )
})

test('a file of format 1 keeps its repeat, and its plain text that now would be a field', () => {
  const steps = `steps:
  - kind: repeat
    sample: { role: link, name: Open }
    containing: due
    steps: [{ kind: check, text: "{{row}} {{user.name}} {{env.shop}}" }]`
  const { procedure } = readRoutineFile(HEAD + steps)
  expect(procedure.steps).toMatchObject([
    {
      kind: 'for_each',
      list: { sample: { name: 'Open' }, containing: 'due' },
      as: 'row',
      steps: [{ text: '{{row}} {{{{user.name}} {{env.shop}}' }],
    },
  ])
  expect(readRoutineFile(writeRoutineFile({ name: 'Mine', procedure })).procedure).toEqual(procedure)
  expect(() => readRoutineFile(HEAD + steps.replace('containing', 'contains'))).toThrow('steps.0.contains')
})

test('the steps of an otherwise need no ids, and the values of conditions and inputs stay text', () => {
  const steps = `steps:
  - kind: if
    condition: { tests: [{ field: "{{n}}", comparison: is, value: 007 }] }
    otherwise: [{ kind: call, routine: 2026, inputs: { sum: 1.50 } }]`
  expect(readRoutineFile(HEAD + steps).procedure.steps).toMatchObject([
    { condition: { tests: [{ value: '007' }] }, otherwise: [{ routine: '2026', inputs: { sum: '1.50' } }] },
  ])
})
