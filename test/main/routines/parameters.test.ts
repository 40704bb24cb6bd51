import { describe, expect, test } from 'vitest'
import { addParameter, addParameters, proposeParameters, resolveValues } from '#main/routines/inputs/parameters'
import { withPlainBraces } from '#main/routines/record/plain-braces'
import { repeatSteps } from '#main/routines/record/repeat-steps'
import { actionSteps } from '#main/routines/rewrite'
import { fillAddress, fillText } from '#main/routines/templates'
import { problemsOf } from '#main/routines/validate'
import { Parameter, type Procedure } from '#shared/model/routines'
import { act, clickOn, goTo, procedureOf, typeInto } from './procedures.ts'

const textsOf = ({ steps }: Procedure) => actionSteps(steps).map(({ action }) => action.text ?? action.url)
const typing = (...texts: string[]) => procedureOf(texts.map((text) => typeInto('Note', text)))

test('a value becomes a parameter in texts, addresses and targets, and only where it is whole', () => {
  const steps = [
    typeInto('Note', 'Ann Lee and Ann, not Anna'),
    goTo('https://Ann.example/people/Ann%20Lee?Ann=1&q=Ann+Lee'),
    clickOn('Edit', { row: ['Ann Lee'] }),
  ]
  const result = addParameters(procedureOf(steps), [
    { name: 'first', value: 'Ann' },
    { name: 'full', value: 'Ann Lee' },
  ])
  expect(result.parameters).toEqual([
    { name: 'first', type: 'text', default: 'Ann' },
    { name: 'full', type: 'text', default: 'Ann Lee' },
  ])
  expect(textsOf(result).slice(0, 2)).toEqual([
    '{{full}} and {{first}}, not Anna',
    'https://Ann.example/people/{{full}}?Ann=1&q={{full}}',
  ])
  expect(result.steps[2]).toMatchObject({ target: { name: 'Edit', row: ['{{full}}'] } })
  expect(textsOf(addParameter(typing('10 of 10.50 by 2026-10-01'), { name: 'count', value: '10' }))).toEqual([
    '{{count}} of 10.50 by 2026-10-01',
  ])
})

describe('a value that also stands in a row', () => {
  const inRow = { row: ['Ben Ito'], cells: [{ text: 'Ben Ito' }, { text: 'Berlin' }, { text: 'Acme' }] }
  const [edit, enter] = [clickOn('Edit', inRow), typeInto('Ship to', 'Berlin')]
  const rowsOf = (steps: Procedure['steps'], more: Partial<Procedure>, value = 'Berlin') =>
    actionSteps(addParameter(procedureOf(steps, more), { name: 'it', value }).steps).flatMap(
      ({ target }) => target?.row ?? [],
    )

  test.for([
    ['is entered after the row was picked', [edit, enter], ''],
    ['is not the goal’s only word of the row', [edit, enter], 'Ship the order of Acme to Berlin'],
    ['is entered in that row', [typeInto('Ship to', 'Berlin', inRow)], 'Ship to Berlin'],
  ] as const)('does not pick another when it %s', ([, steps, intent]) => {
    expect(rowsOf([...steps], { intent })).toEqual(['Ben Ito'])
  })

  test.for([
    ['was searched for', [typeInto('Search', 'Berlin'), edit], {}],
    ['is in the start address', [edit, enter], { url: 'https://shop.example/?city=Berlin' }],
    ['is never entered', [edit], {}],
    ['is all that the goal says of the row', [edit, typeInto('Note', 'Hello Berlin')], { intent: 'Greet Berlin' }],
  ] as const)('picks the row when it %s', ([, steps, more]) => {
    expect(rowsOf([...steps], more)).toEqual(['{{it}}'])
  })

  test('picks the row whose key it is', () => {
    expect(rowsOf([edit, typeInto('Note', 'Call Ben Ito')], {}, 'Ben Ito')).toEqual(['{{it}}'])
  })

  test('is needed beside the goal’s other name for the row, when either may have picked it', () => {
    const steps = [edit, typeInto('Note', 'Greetings to Berlin')]
    expect(rowsOf(steps, { intent: 'Greet Acme in Berlin' })).toEqual(['Acme', '{{it}}'])
    const invoice = clickOn('Pay', { row: ['Acme'], cells: [{ text: 'Acme' }, { text: '1042' }] })
    const paying = [invoice, typeInto('Reference', '1042')]
    expect(rowsOf(paying, { intent: 'Pay invoice 1042 of Acme' }, '1042')).toEqual(['Acme', '{{it}}'])
  })

  test.for(['Ship Ben’s order to Berlin', 'Ship the newest order to Berlin'])(
    'is needed beside the key when the goal does not settle what picked the row: %s',
    (intent) => expect(rowsOf([edit, enter], { intent })).toEqual(['Ben Ito', '{{it}}']),
  )

  test('leaves a row that the operator has said is always meant', () => {
    const procedure = procedureOf([edit, typeInto('Contact', 'Ben Ito')])
    const { steps } = addParameter(procedure, { name: 'it', value: 'Ben Ito', meantRows: ['Ben Ito'] })
    expect(steps).toMatchObject([edit, { action: { text: '{{it}}' } }])
  })
})

test('a value that is unused, or taken, is refused', () => {
  const procedure = addParameter(typing('Acme', 'Globex'), { name: 'customer', value: 'Acme' })
  expect(() => addParameter(procedure, { name: 'other', value: 'Glob' })).toThrow('No step uses "Glob"')
  expect(() => addParameter(procedure, { name: 'other', value: 'Acme' })).toThrow('is the input "customer"')
  expect(() => addParameter(procedure, { name: 'CUSTOMER', value: 'Globex' })).toThrow('"customer" already')
})

test('a type is inferred only where there is no doubt', () => {
  const inferred = (value: string, role = 'textbox') =>
    addParameter(procedureOf([typeInto('Field', value, { role })]), { name: 'it', value }).parameters[0]
  expect(inferred('31.03.2026')).toMatchObject({ type: 'date', format: 'dd.MM.yyyy' })
  expect(inferred('12', 'spinbutton')).toMatchObject({ type: 'number' })
  for (const value of ['03/04/2026', '00123']) expect(inferred(value)).toMatchObject({ type: 'text' })
  expect(() => addParameter(typing('03/04/2026'), { name: 'it', value: '03/04/2026', type: 'date' })).toThrow(
    'Give the format: dd/MM/yyyy or MM/dd/yyyy',
  )
})

test('what was entered, and the row that the goal names, are proposed', () => {
  const steps = [typeInto('Due date *', '2026-03-31'), typeInto('Row', 'A'), clickOn('Pay', { row: ['Acme'] })]
  expect(proposeParameters(procedureOf(steps), 'Pay the invoice of Acme')).toEqual([
    { name: 'due_date', value: '2026-03-31' },
    { name: 'row_2', value: 'A' },
    { name: 'item', value: 'Acme' },
  ])
})

const parameters = [
  { name: 'customer' },
  { name: 'from', type: 'date', format: 'MM/dd/yyyy', default: 'first day of last month' },
  { name: 'amount', type: 'number', default: '007' },
  { name: 'scan', type: 'file', default: import.meta.filename },
].map((each) => Parameter.parse(each))
const resolve = (given: Record<string, string>) =>
  resolveValues(parameters, given, { now: new Date('2026-01-15T12:00Z'), timeZone: 'UTC' })

test('values are taken in any letter case, and a date is written as the site writes it', () => {
  expect(resolve({ Customer: ' Acme ' })).toMatchObject({ customer: ' Acme ', from: '12/01/2025', amount: '007' })
  expect(resolve({ customer: '', from: '03/04/2026', amount: '1 234,50' })).toMatchObject({
    from: '03/04/2026',
    amount: '1234,50',
  })
})

test.for([
  [{}, 'Input "customer": It needs a value.'],
  [{ custmer: 'A' }, 'There is no input "custmer". The routine has customer, from, amount, scan.'],
  [{ customer: 'A', CUSTOMER: 'B' }, 'is given twice'],
  [{ customer: '{{secret:bank.password}}' }, 'A value cannot refer to a secret'],
  [{ customer: 'A', amount: '12 apples' }, '"12 apples" is not a number'],
  [{ customer: 'A', from: ' ' }, 'It is empty, and must be a date'],
  [{ customer: 'A', scan: 'scan.pdf' }, 'Give the whole path'],
  [{ customer: 'A', scan: import.meta.dirname }, 'is not a file'],
] as const)('%j is refused', ([given, problem]) => {
  expect(() => resolve(given)).toThrow(problem)
})

test('a number parameter that has no decimal sign goes by its default, which may itself be ambiguous', () => {
  const read = (preset: string, given = {}) =>
    resolveValues([{ name: 'sum', type: 'number', default: preset }], given, { now: new Date() }).sum
  expect(read('19,90', { sum: '1,234.50' })).toBe('1234,50')
  expect(read('48.137')).toBe('48.137')
  expect(() => read('48.137', { sum: '1.234' })).toThrow('three decimals')
})

test('a value stays text: it is no template, and no part of an address but its own', () => {
  expect(fillText('{{a}} {{b}}', { a: '{{b}} $&', b: 'B' })).toBe('{{b}} $& B')
  expect(fillAddress('https://shop.example/{{a|path}}?q={{a}}', { a: 'x/y&z#' })).toBe(
    'https://shop.example/x/y%26z%23?q=x%2Fy%26z%23',
  )
})

test('braces that a run typed are typed again', () => {
  const procedure = withPlainBraces(typing('Dear {{name}}, {{{{twice}}'))
  expect(problemsOf(procedure)).toEqual([])
  expect(fillText(String(textsOf(procedure)[0]), { name: 'Ada' })).toBe('Dear {{name}}, {{{{twice}}')
})

test('steps in a row become a repeat that names each row', () => {
  const [open, note, key] = [
    clickOn('Open', { row: ['Acme'] }),
    typeInto('Note', 'Paid by Acme'),
    act({ type: 'press', key: 'Enter' }),
  ]
  const procedure = procedureOf([open, note, key])
  expect(repeatSteps(procedure, open.id, note.id).steps).toMatchObject([
    {
      kind: 'for_each',
      list: { sample: { row: ['Acme'] } },
      steps: [{ target: { row: ['{{row}}'] } }, { action: { text: 'Paid by {{row}}' } }],
    },
    key,
  ])
  expect(() => repeatSteps(procedure, note.id, key.id)).toThrow('acts in a row')
  expect(() => repeatSteps(procedure, note.id, open.id)).toThrow('cannot come before')
})

test('a parameter that only chose the row is no longer asked for once every row is taken', () => {
  const [search, open] = [typeInto('Search', 'Acme'), clickOn('Open', { row: ['Acme'] })]
  const repeated = (steps: (typeof open)[]) =>
    repeatSteps(addParameter(procedureOf(steps), { name: 'customer', value: 'Acme' }), open.id, open.id)

  expect(repeated([open])).toMatchObject({ parameters: [], steps: [{ list: { sample: { row: ['Acme'] } } }] })
  expect(problemsOf(repeated([open]))).toEqual([])
  expect(repeated([search, open]).parameters).toMatchObject([{ name: 'customer' }])
})
