import { Split } from 'lucide-react'
import type { ReactNode } from 'react'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import { isPageTest } from '#shared/model/conditions'
import type { IfStep } from '#shared/model/steps/if'
import { blankTest, ConditionFields, whatTestLacks } from '../fields/condition-fields.tsx'
import type { FieldsProps, StepEditor } from './editor.ts'

const LONGER_TEXT = {
  unset: 'It counts if this routine enters it that way',
  true: 'It counts as the row',
  false: 'It is another row',
}

function Fields({ step, scope, onChange }: FieldsProps<IfStep>): ReactNode {
  const { condition } = step
  const ofRow = condition.tests.filter(isPageTest).find(({ comparison }) => comparison === 'row_exists')

  function choose(choice: keyof typeof LONGER_TEXT): void {
    const inLongerText = choice === 'unset' ? undefined : choice === 'true'
    const tests = condition.tests.map((test) => (test.comparison === 'row_exists' ? { ...test, inLongerText } : test))
    onChange({ ...step, condition: { ...condition, tests } })
  }

  return (
    <>
      <ConditionFields
        condition={condition}
        scope={scope}
        onChange={(next) => onChange({ ...step, condition: next })}
      />
      {ofRow && (
        <Field stacked label="If a cell has that text and more">
          {(control) => (
            <Choice {...control} value={`${ofRow.inLongerText ?? 'unset'}`} labels={LONGER_TEXT} onChange={choose} />
          )}
        </Field>
      )}
    </>
  )
}

export const ifEditor: StepEditor<IfStep> = {
  icon: () => Split,
  newSteps: [
    {
      key: 'if',
      label: 'If, and otherwise',
      hint: 'Takes some steps if a condition holds, and others if it does not.',
      wrapLabel: 'Do this only if…',
      blank: (id, scope) => ({
        id,
        kind: 'if',
        condition: { match: 'all', tests: [blankTest(scope)] },
        steps: [],
        otherwise: [],
      }),
    },
  ],
  Fields,
  isWide: true,
  whatIsMissing: ({ condition }) => condition.tests.map(whatTestLacks).find(Boolean),
  texts: ({ condition }) => condition.tests.map(({ value }) => value),
}
