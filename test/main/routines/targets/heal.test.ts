import { expect, test } from 'vitest'
import { healed, judgeHeal } from '#main/routines/targets/heal'
import { parameterise, textsOf } from '#main/routines/targets/parameterise'
import type { Description } from '#shared/model/descriptions'

const button = (name: string, rest: Partial<Description> = {}) => ({ role: 'button', tag: 'button', name, ...rest })
const field = (name: string, rest: Partial<Description> = {}) => ({ role: 'textbox', tag: 'input', name, ...rest })
const inRow = (...row: string[]) => ({ row, rowKind: 'table' as const, cells: row.map((text) => ({ text })) })

test.each<[string, Description, Description]>([
  ['sound', button('Send invoice'), button('Send the bill')],
  ['sound', button('Log in'), button('Sign in')],
  ['sound', button('Save', { section: ['Profile'] }), button('Save', { section: ['About you'] })],
  ['sound', field('Email', { field: 'email' }), field('Where it goes', { field: 'email' })],
  ['sound', button('Edit', inRow('{{customer}}')), button('Change', inRow('Acme'))],
  ['doubtful', button('Archive'), button('Delete')],
  ['doubtful', button('Delete'), button('Delete all')],
  ['doubtful', button('Pay invoice 12'), button('Pay invoice 13')],
  ['doubtful', field('Email', { field: 'email' }), field('Referrer email', { field: 'referrer' })],
  ['doubtful', button('Acme', inRow('Acme')), button('Acme Ltd', inRow('Acme Ltd'))],
  ['doubtful', button('Save'), button('Save', { position: { index: 1, of: 2 } })],
  [
    'doubtful',
    field('Street', { section: ['Billing'], hasNamesakes: true }),
    field('Street', { section: ['Shipping'] }),
  ],
  ['wrong', button('Edit', inRow('{{customer}}')), button('Edit', inRow('Acme Ltd'))],
  ['wrong', field('Email'), button('Email')],
  ['wrong', field('Code'), field('Code', { type: 'password' })],
  ['wrong', button('Save', { beside: ['Save and close'] }), button('Save and close')],
])('%s: %j for %j', (verdict, before, after) => {
  expect(judgeHeal(before, after, { customer: 'Acme' }).verdict).toBe(verdict)
})

test('a healed target keeps its parameters, and nothing of the one record', () => {
  const after = button('Change', { ...inRow('Acme', 'A-17'), href: '/c/17' })
  const result = healed(button('Edit', inRow('{{customer}}')), after, { customer: 'Acme', other: 'Change' })
  expect(result).toMatchObject({ name: 'Change', row: ['{{customer}}'] })
  expect(result.href).toBeUndefined()
})

test('a parameter takes whole words, any cell that tells the row, and never the name of its own field', () => {
  const target = button('Edit Ann Lee', inRow('Ann Lee', 'ann@example.test'))
  expect(textsOf(target)).toEqual(['Ann Lee', 'ann@example.test', 'Edit Ann Lee'])
  expect(parameterise(target, 'An', '{{x}}')).toEqual(target)
  expect(parameterise(target, 'Ann Lee', '{{x}}')).toMatchObject({ name: 'Edit {{x}}', row: ['{{x}}'] })
  expect(parameterise(target, 'ann@example.test', '{{x}}')).toMatchObject({ name: 'Edit [any]', row: ['{{x}}'] })
  expect(parameterise(field('Title'), 'Title', '{{x}}').name).toBe('Title')
})
