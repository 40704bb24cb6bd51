/** Routines for a release's data folder. Between them and a saved run, they have a step of every kind. */

import type { InputOf } from '#shared/commands'
import { PIN } from './data-folder.ts'

type Procedure = InputOf<'routines.create'>['procedure']

/** It has a sealed input, remembers items and a value, and writes with a step that has no record. */
export const chase = (url: string): Procedure => ({
  url: `${url}/ledger`,
  account: 'billing',
  parameters: [{ name: 'pin', secret: true, default: PIN }],
  steps: [
    { kind: 'extract', id: 'list', as: 'invoices', format: 'table' },
    { kind: 'extract', id: 'value', as: 'page', format: 'text', part: { of: 'address', segment: -1 } },
    { kind: 'set', id: 'limit', as: 'limit', value: '10', type: 'number' },
    {
      kind: 'if',
      id: 'changed',
      condition: { tests: [{ field: '{{page}}', comparison: 'has_changed' }] },
      steps: [{ kind: 'tell', id: 'tell', message: 'Another page' }],
    },
    {
      kind: 'for_each',
      id: 'each',
      list: '{{invoices}}',
      onlyNew: { key: '{{item.Invoice}}' },
      steps: [
        {
          kind: 'if',
          id: 'small',
          condition: { tests: [{ field: '{{item.Amount}}', comparison: 'less_than', value: '{{limit}}' }] },
          steps: [{ kind: 'skip', id: 'skip', reason: 'Too small' }],
        },
      ],
    },
    { kind: 'write', id: 'write', file: 'due.csv', rows: '{{invoices}}' },
    {
      kind: 'action',
      id: 'note',
      action: { type: 'type', text: '{{pin}}' },
      target: { role: 'textbox', name: 'Note' },
    },
    { kind: 'action', id: 'save', action: { type: 'click' }, target: { role: 'button', name: 'Save note' } },
  ],
})

/** It fails after it has written a row, which leaves a receipt for that. */
export const fileLedger = (url: string): Procedure => ({
  url: `${url}/ledger`,
  steps: [
    { kind: 'sign_in', id: 'in', credential: 'billing' },
    { kind: 'action', id: 'print', action: { type: 'save_pdf' } },
    { kind: 'read_pdf', id: 'read', as: 'text' },
    { kind: 'keep_file', id: 'keep', folder: 'Ledgers', fileName: 'Ledger' },
    { kind: 'script', id: 'script', code: 'return page.title()', as: 'title' },
    { kind: 'call', id: 'call', routine: 'Remind', inputs: { invoice: '2050' } },
    { kind: 'write', id: 'write', file: 'filed.xlsx', rows: { Title: '{{title}}' } },
    { kind: 'stop', id: 'stop', outcome: 'failed', message: 'That is all.' },
  ],
})

/** It is stored, and never run. */
export const byHand = (url: string): Procedure => ({
  url,
  steps: [
    { kind: 'person', id: 'person', reason: 'Check the totals' },
    { kind: 'goal', id: 'goal', goal: 'Close the month' },
  ],
})
