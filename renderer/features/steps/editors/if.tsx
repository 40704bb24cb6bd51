import { Split } from 'lucide-react'
import type { IfStep } from '#shared/model/steps/if'
import { blankTest, ConditionFields, whatTestLacks } from '../fields/condition-fields.tsx'
import type { StepEditor } from './editor.ts'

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
  Fields: ({ step, scope, onChange }) => (
    <ConditionFields
      condition={step.condition}
      scope={scope}
      onChange={(condition) => onChange({ ...step, condition })}
    />
  ),
  isWide: true,
  whatIsMissing: ({ condition }) => condition.tests.map(whatTestLacks).find(Boolean),
  texts: ({ condition }) => condition.tests.map(({ value }) => value),
}
