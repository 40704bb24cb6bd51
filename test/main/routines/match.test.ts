import { randomUUID } from 'node:crypto'
import { expect, test } from 'vitest'
import { matchRoutines } from '#main/routines/matching/match'
import { RoutineSummary } from '#shared/model/routines'

const routine = (name: string, intent: string, url: string, ...parameters: object[]) =>
  RoutineSummary.parse({
    id: randomUUID(),
    name,
    intent,
    url,
    parameters,
    version: 1,
    stepCount: 3,
    updatedAt: new Date().toISOString(),
  })

const ROUTINES = [
  routine('Invoices', "Download last month's invoices", 'https://billing.example.com/'),
  routine(
    'Debts',
    'Look up Acme',
    'https://crm.example.org/',
    { name: 'customer', default: 'Acme' },
    { name: 'since', type: 'date', default: 'today' },
  ),
  routine(
    'Order paper',
    'Order 5 boxes of paper and send the receipt to ada@example.com',
    '{{shop}}/',
    { name: 'boxes', type: 'number', default: '5' },
    { name: 'email', default: 'ada@example.com' },
  ),
  routine('New issue', 'Create an issue titled "Login is slow"', 'http://localhost:3000/', {
    name: 'title',
    default: 'Login is slow',
  }),
  routine('請求書をダウンロード', '', 'https://example.jp/'),
]

const offers = (goal: string, url?: string) =>
  matchRoutines(ROUTINES, goal, url).map(({ routine, values }) => [routine.name, values])

test.for<[string, string, object, string?]>([
  ['Please fetch the invoices of last month', 'Invoices', {}],
  ['get my invoices', 'Invoices', {}, 'www.example.com'],
  ['Look up Globex Ltd.', 'Debts', { customer: 'Globex Ltd' }],
  ['look up globex on crm.example.org', 'Debts', { customer: 'globex' }],
  ['Look up "Bank of America" since 2026-03-01', 'Debts', { customer: 'Bank of America', since: '2026-03-01' }],
  ['Debts for customer Initech', 'Debts', { customer: 'Initech' }],
  [
    'Order 12 boxes of paper and send the receipt to bo@example.net',
    'Order paper',
    { boxes: '12', email: 'bo@example.net' },
  ],
  ['order paper', 'Order paper', {}, 'any.example'],
  ['Add an issue titled “Search does not work”', 'New issue', { title: 'Search does not work' }],
  ['請求書をダウンロード', '請求書をダウンロード', {}],
])('%s is offered %s', ([goal, name, values, url]) => {
  expect(offers(goal, url)).toEqual([[name, values]])
})

test.for<[string, string?]>([
  [''],
  ['Download'],
  ["Delete last month's invoices"],
  ["Download this month's invoices"],
  ["Download last month's payslips"],
  ["Download last month's invoices and email them to Bob"],
  ["Download invoices, but not last month's"],
  ["Download last month's invoices", 'other.example.net'],
  ["Download last month's invoices from other.example.net"],
  ['Look up the weather'],
  ['Find cheap flights'],
  ['Look up Globex and close its account'],
  ['Order 5 boxes of pens'],
  ['Close the issue titled "Login is slow"'],
])('%j is offered nothing', ([goal, url]) => {
  expect(offers(goal, url)).toEqual([])
})
