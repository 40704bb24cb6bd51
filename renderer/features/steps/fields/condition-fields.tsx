import { Plus, X } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import {
  type Comparison,
  COMPARISONS,
  type Condition,
  isPageTest,
  MAX_TESTS,
  PageTest,
  takesValue,
  type Test,
  ValueTest,
} from '#shared/model/conditions'
import styles from './fields.module.css'
import { referenceTo, type Scope } from './scope.ts'
import { TemplateInput } from './template-field.tsx'
import { ValueSelect } from './value-select.tsx'

const PAGE = 'page'

/** They follow "The page". */
const PAGE_WORDS: Record<PageTest['comparison'], [string, string]> = {
  page_shows: ['shows', 'does not show'],
  row_exists: ['has a row for', 'has no row for'],
}

const PLACEHOLDERS: Partial<Record<Comparison, string>> = {
  is: 'Such as Paid, 0 or this month',
  more_than: 'A number',
  less_than: 'A number',
  after: 'A date, such as today',
  before: 'A date, such as today',
  within: 'Such as this month',
  page_shows: 'A text',
  row_exists: 'The text of a cell',
}

/** It starts from what a condition is most often about: the item of a for each, or else the page. */
export function blankTest({ values, holders }: Scope): Test {
  const item = values.findLast(({ name }) => holders.some((holder) => 'as' in holder && holder.as === name))
  if (!item) return { comparison: 'page_shows', value: '' }
  return { field: referenceTo(item.name, item.columns[0]), comparison: 'is', value: '' }
}

export function whatTestLacks(test: Test): string | false {
  if (isPageTest(test)) return !test.value.trim() && 'Enter the text to look for.'
  return takesValue(test) && !test.value.trim() && 'Enter the value to compare with, or choose “is empty”.'
}

/** Each comparison that the test could make, and its opposite. */
function variantsOf(test: Test): { words: string; test: Test }[] {
  return isPageTest(test)
    ? PageTest.shape.comparison.options.flatMap((comparison) =>
        PAGE_WORDS[comparison].map((words, index) => ({
          words,
          test: { ...test, comparison, not: index > 0 || undefined },
        })),
      )
    : ValueTest.shape.comparison.options.flatMap((comparison) =>
        COMPARISONS[comparison].map((words, index) => ({
          words,
          test: { ...test, comparison, not: index > 0 || undefined },
        })),
      )
}

function withField(test: Test, field: string): Test {
  if (field === PAGE) return { comparison: 'page_shows', value: test.value }
  return isPageTest(test) ? { field, comparison: 'is', value: test.value } : { ...test, field }
}

interface TestFieldsProps {
  test: Test
  scope: Scope
  mayLookAtPage: boolean
  onChange: (test: Test) => void
}

function TestFields({ test, scope, mayLookAtPage, onChange }: TestFieldsProps): ReactNode {
  const variants = variantsOf(test)
  const chosen = variants.find((each) => each.test.comparison === test.comparison && !each.test.not === !test.not)
  return (
    <>
      <ValueSelect
        aria-label="Field"
        among={scope.values}
        others={mayLookAtPage ? { [PAGE]: 'The page' } : {}}
        value={isPageTest(test) ? PAGE : test.field}
        onChange={(field) => onChange(withField(test, field))}
      />
      <select
        aria-label="Comparison"
        value={chosen?.words}
        onChange={(event) => onChange(variants[event.target.selectedIndex]?.test ?? test)}
      >
        {variants.map(({ words }) => (
          <option key={words}>{words}</option>
        ))}
      </select>
      {!takesValue(test) ? (
        <span />
      ) : (
        <TemplateInput
          aria-label="Value"
          placeholder={PLACEHOLDERS[test.comparison]}
          scope={scope}
          value={test.value}
          onChange={(value) => onChange({ ...test, value })}
        />
      )}
    </>
  )
}

interface ConditionFieldsProps {
  condition: Condition
  scope: Scope
  /** Only for a filter, whose tests are about its items and never about the page. */
  blankOfFilter?: Test
  onChange: (condition: Condition) => void
}

/** A line for each test, as in a spreadsheet's filter: field, comparison, value. */
export function ConditionFields({ condition, scope, blankOfFilter, onChange }: ConditionFieldsProps): ReactNode {
  const { match, tests } = condition
  const addButton = useRef<HTMLButtonElement>(null)
  // Lines have no ids, so all start afresh when one is removed.
  const [removals, setRemovals] = useState(0)

  function remove(index: number): void {
    setRemovals(removals + 1)
    onChange({ match, tests: tests.toSpliced(index, 1) })
    addButton.current?.focus()
  }

  const matchSelect = (
    <select
      aria-label="And or or"
      value={match}
      onChange={(event) => onChange({ tests, match: event.target.value === 'all' ? 'all' : 'any' })}
    >
      <option value="all">and</option>
      <option value="any">or</option>
    </select>
  )

  return (
    <div className={styles.condition}>
      {tests.map((test, index) => (
        <fieldset key={`${removals} ${index}`} aria-label={`Condition ${index + 1}`}>
          {index === 1 ? (
            matchSelect
          ) : (
            <span>{index === 0 ? (blankOfFilter ? 'Where' : 'If') : match === 'all' ? 'and' : 'or'}</span>
          )}
          <TestFields
            test={test}
            mayLookAtPage={!blankOfFilter}
            scope={scope}
            onChange={(next) => onChange({ match, tests: tests.with(index, next) })}
          />
          {tests.length > 1 && (
            <IconButton label={`Remove condition ${index + 1}`} icon={X} onClick={() => remove(index)} />
          )}
        </fieldset>
      ))}
      <Button
        ref={addButton}
        look="quiet"
        icon={Plus}
        aria-disabled={tests.length === MAX_TESTS}
        onClick={() =>
          tests.length < MAX_TESTS && onChange({ match, tests: [...tests, blankOfFilter ?? blankTest(scope)] })
        }
      >
        Add a condition
      </Button>
    </div>
  )
}
