import { expect, test } from 'vitest'
import { addParameters, type NewParameter, proposeParameters } from '#main/routines/inputs/parameters'
import { actionSteps } from '#main/routines/rewrite'
import { act, clickOn, procedureOf, typeInto } from './procedures.ts'

const FORM = procedureOf([
  typeInto('Search', 'Acme'),
  clickOn('New', {}, { leaves: true }),
  typeInto('Company', 'Acme'),
  typeInto('Price', '12'),
  typeInto('', '12', { column: 'Stock' }),
  typeInto('Email', 'ann@acme.test'),
  typeInto('Confirm email', 'ann@acme.test'),
])
const typed = (...wishes: NewParameter[]) =>
  actionSteps(addParameters(FORM, wishes).steps).flatMap(({ action }) => action.text ?? [])

test('equal values in two fields are two inputs, unless one field repeats the other', () => {
  const proposals = proposeParameters(FORM)
  expect(typed(...proposals)).toEqual([
    '{{company}}',
    '{{company}}',
    '{{price}}',
    '{{stock}}',
    '{{email}}',
    '{{email}}',
  ])
  const figures = (...names: string[]) => typed(...names.map((name) => ({ name, value: '12' }))).slice(2, 4)
  expect(figures('stock')).toEqual(['12', '{{stock}}'])
  expect(figures('left', 'price')).toEqual(['{{price}}', '{{left}}'])
  expect(figures('a', 'b')).toEqual(['{{a}}', '{{b}}'])
  expect(figures('both')).toEqual(['{{both}}', '{{both}}'])
  expect(typed({ ...proposals[2]!, name: 'left' }).slice(2, 4)).toEqual(['12', '{{left}}'])
})

test('an input is named after whatever labels its field', () => {
  const steps = [
    typeInto('0.00', 'a', { nameFrom: 'placeholder', text: 'Net amount' }),
    typeInto('2. Street', 'b'),
    typeInto('', 'c', { row: ['Post code'] }),
    typeInto('', 'd', { field: 'lines-0-unitPrice' }),
  ]
  const names = proposeParameters(procedureOf(steps), 'A goal').map(({ name }) => name)
  expect(names).toEqual(['net_amount', 'street', 'post_code', 'unit_price'])
})

test('a suggestion is left to an input that is its name, and not to one that is only said of it', () => {
  const choice = act({ type: 'choose', option: 'C-17 · Acme · Oslo', search: 'ac' }, { role: 'combobox', name: 'To' })
  const withInput = (value: string) =>
    actionSteps(addParameters(procedureOf([choice]), [{ name: 'it', value }]).steps)[0]!.action
  expect(withInput('Acme')).toEqual({ type: 'choose', option: '{{it}}', shownAs: '[number] · [option] · [any]' })
  expect(withInput('Oslo')).toEqual({ type: 'choose', option: 'C-17 · Acme · {{it}}' })
})

test('the start of an email address is not taken for a whole one', () => {
  expect(() => typed({ name: 'email', value: 'ann@acme' })).toThrow('No step uses')
  expect(typed({ name: 'user', value: 'ann' }).at(-1)).toBe('{{user}}@acme.test')
})
