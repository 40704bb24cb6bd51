import { expect, test } from 'vitest'
import { compare } from '#main/values/comparisons'
import { type Value, valueOfJson } from '#shared/model/values'

const CLOCK = { now: new Date(2026, 11, 15, 12) }
const five = valueOfJson(5)

test.for<[Value, Parameters<typeof compare>[1], Value, boolean | string]>([
  [' Paid ', 'is', 'paid', true],
  ['0.00 €', 'is', '0', true],
  ['007', 'is', '7', false],
  ['9007199254740993', 'is', '9007199254740992', false],
  ['31.03.2026', 'is', 'March 31, 2026', true],
  [five, 'is', '', false],
  [five, 'is', 'n/a', '"n/a" is not a number'],
  ['9', 'less_than', '10', true],
  ['1.234,50 €', 'more_than', '999.9', true],
  ['(3.00)', 'less_than', '-2.5', true],
  ['', 'more_than', '0', '"" is not a number'],
  ['1,234', 'more_than', '2', 'give its decimal sign'],
  ['02.01.2027', 'more_than', '31.12.2026', true],
  ['Dec 14, 2026', 'before', 'today', true],
  ['03/04/2026', 'after', 'today', 'give its format'],
  ['31.12.2026', 'within', 'this month', true],
  ['Dec 1, 2026', 'within', '2026-12', true],
  ['2026-11-30', 'within', '2026-12', false],
  ['2026-11-20', 'within', 'last 30 days', true],
  ['2026-07-01', 'within', 'Q1 to Q2', false],
  ['Dec. 3, 2026, 4:05 p.m.', 'is', 'this month', true],
  ['Sept. 30, 2026, midnight', 'is', '2026-12', false],
  ['Paid on Dec. 3, 2026', 'contains', '2026-12', true],
  ['2 days ago', 'is', 'this month', true],
  ['W50/26', 'is', 'this month', 'is not a date'],
  ['-', 'is', 'this month', false],
  ['2026-11', 'is', '2026-12', false],
  ['Ann May', 'is', 'May', false],
  ['03/04/2026', 'within', 'this month', false],
  ['03/12/2026', 'within', 'this month', 'give its format'],
  ['soon', 'within', 'this year', '"soon" is not a date'],
  ['Ann Lee', 'contains', 'ann', true],
  [valueOfJson([{ Name: 'Ann Lee' }]), 'contains', 'Ann', false],
  [[], 'is_empty', '', true],
  [[], 'is', '', 'A list cannot be compared'],
])('%j %s %j: %s', ([one, comparison, other, expected]) => {
  const comparing = () => compare(one, comparison, other, CLOCK)
  if (typeof expected === 'string') expect(comparing).toThrow(expected)
  else expect(comparing()).toBe(expected)
})
