import { expect, test } from 'vitest'
import { alterationsOf } from '#shared/text/alterations'

test.for([
  ['Ada ', 'Ada', ''],
  ['2025550143', '(202) 555-0143', 'format'],
  ['202-555-0143', '(202) 555-0143', 'format'],
  ['555123456', '+49 555 123 456', 'rewrite'],
  ['1234.5', '$1,234.50', 'format'],
  ['19.90', '19,9 €', 'format'],
  ['5', '5.00 kg', 'format'],
  ['-3', '(3.00)', 'format'],
  ['0123456789', '0123 456 789', 'format'],
  ['2031-03-09', '09.03.2031', 'format'],
  ['3/4/2026', '03/04/26', 'format'],
  ['straße', 'STRASSE', 'case'],
  ['de89370400', 'DE89 3704 00', 'format,case'],
  ["O'Neil", 'ONeil', 'punctuation'],
  ['jan 5', '2031-01-05', 'rewrite'],
  ['Lisbon', 'Lis', 'cut'],
  ['12A', '12', 'cut'],
  ['19,99', '1999', 'meaning'],
  ['19,99', '1,999', 'meaning'],
  ['19,99', '1999__', 'meaning'],
  ['19.99', '20', 'meaning'],
  ['1999', '19.99', 'meaning'],
  ['-3', '3', 'meaning'],
  ['007', '7', 'meaning'],
  ['03/04/2026', '04/03/2026', 'meaning'],
  ['31.02.2026', '03.03.2026', 'meaning'],
  ['2031-03-09', '20/31/0309', 'meaning'],
])('%j that becomes %j: %s', ([typed, held, alterations]) => {
  expect(alterationsOf(typed!, held!).join()).toBe(alterations)
})
