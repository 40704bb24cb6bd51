import { z } from 'zod'
import { quote } from '../text/quote.ts'
import { Description } from './descriptions.ts'

export const MAX_TESTS = 20

/** Each comparison in words, and its opposite. */
export const COMPARISONS = {
  is: ['is', 'is not'],
  contains: ['contains', 'does not contain'],
  is_empty: ['is empty', 'is not empty'],
  more_than: ['is more than', 'is at most'],
  less_than: ['is less than', 'is at least'],
  after: ['is after', 'is on or before'],
  before: ['is before', 'is on or after'],
  within: ['is within', 'is not within'],
  has_changed: ['has changed since last time', 'is the same as last time'],
  page_shows: ['the page shows', 'the page does not show'],
  row_exists: ['there is a row for', 'there is no row for'],
} as const
export type Comparison = keyof typeof COMPARISONS

const text = z.string().max(20_000)
const not = z.boolean().optional()

/** Both `field` and `value` may hold `{{names}}`. */
export const ValueTest = z.object({
  field: text.trim().min(1, 'Say what to compare'),
  comparison: z.enum([
    'is',
    'contains',
    'is_empty',
    'more_than',
    'less_than',
    'after',
    'before',
    'within',
    'has_changed',
  ]),
  /** For `within`, a period such as "this month". */
  value: text.default(''),
  not,
})
export type ValueTest = z.infer<typeof ValueTest>

export const PageTest = z.object({
  comparison: z.enum(['page_shows', 'row_exists']),
  value: text.trim().min(1, 'Say what to look for'),
  /** For `row_exists`, an element of any row of the list that is meant. Without it, every list on the page counts. */
  sample: Description.optional(),
  /** For `row_exists`, whether a cell counts that holds `value` and more. Without it, one counts that reads as the routine enters it. */
  inLongerText: z.boolean().optional(),
  not,
})
export type PageTest = z.infer<typeof PageTest>

export const Test = z.discriminatedUnion('comparison', [ValueTest, PageTest])
export type Test = z.infer<typeof Test>

/** Its tests are made in order, and only until the answer is known. */
export const Condition = z.object({
  match: z.enum(['all', 'any']).default('all'),
  tests: z.array(Test).min(1).max(MAX_TESTS),
})
export type Condition = z.infer<typeof Condition>

export const isPageTest = (test: Test): test is PageTest => !('field' in test)

/** Whether the test compares its field with something that it has to be given. */
export const takesValue = ({ comparison }: Test): boolean => comparison !== 'is_empty' && comparison !== 'has_changed'

export function testInWords(test: Test): string {
  const words = COMPARISONS[test.comparison][test.not ? 1 : 0]
  if (isPageTest(test)) return `${words} ${quote(test.value)}`
  return `${test.field} ${words}${takesValue(test) ? ` ${quote(test.value)}` : ''}`
}

export function conditionInWords({ match, tests }: Condition): string {
  return tests.map(testInWords).join(match === 'all' ? ' and ' : ' or ')
}
