import { expect, test } from 'vitest'
import { Policy, type Proposal } from '#main/policy/policy'

const url = 'https://shop.example/cart'
const verdict = (settings: Partial<ConstructorParameters<typeof Policy>[0]>, proposal: Partial<Proposal>) =>
  new Policy({ url, approve: 'ask', allowOrigins: [], allowFiles: [], ...settings }).check({
    changesPage: true,
    pageUrl: url,
    ...proposal,
  }).kind

test('asks before what pays, sends, publishes, deletes or grants, and not before browsing', () => {
  for (const activates of ['Pay now', 'Place your order', 'Send', 'Publish', 'Delete 3 items', 'Authorize app'])
    expect(verdict({}, { activates })).toBe('ask')
  for (const activates of ['Search', 'Next', 'Sign in', 'Payments', 'Sent items', 'Comments'])
    expect(verdict({}, { activates })).toBe('allow')
})

test('step asks before every change, and all never asks', () => {
  expect(verdict({ approve: 'step' }, {})).toBe('ask')
  expect(verdict({ approve: 'step' }, { changesPage: false })).toBe('allow')
  expect(verdict({ approve: 'all' }, { activates: 'Pay now' })).toBe('allow')
})

test('with allowed origins, neither opens nor acts on another, and can always come back', () => {
  const settings = { allowOrigins: ['https://pay.example'], approve: 'all' as const }
  expect(verdict(settings, { opens: 'https://pay.example/card' })).toBe('allow')
  expect(verdict(settings, { opens: 'https://pay.example.test/' })).toBe('refuse')
  expect(verdict(settings, { pageUrl: 'https://elsewhere.example/' })).toBe('refuse')
  expect(verdict(settings, { pageUrl: 'https://elsewhere.example/', opens: url })).toBe('allow')
})
