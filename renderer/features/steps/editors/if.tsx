import { Split, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { stepsOfKind } from '#shared/model/steps'
import type { IfStep } from '#shared/model/steps/if'
import { blankTest, ConditionFields, whatTestLacks } from '../fields/condition-fields.tsx'
import { Templated } from '../templated.tsx'
import type { StepEditor } from './editor.ts'

/** Looking for "Chair" does not find the row "Sold out: Chair" that the last run made, so each run would make another. */
export function RowDoubt({ step }: { step: IfStep }): ReactNode {
  for (const { comparison, value, not } of step.condition.tests) {
    const actions = comparison === 'row_exists' ? stepsOfKind(not ? step.steps : step.otherwise, 'action') : []
    const typed = actions.flatMap(({ action }) => (typeof action.text === 'string' ? action.text.trim() : []))
    const longer = typed.includes(value) ? undefined : typed.find((text) => text.includes(value))
    if (longer === undefined) continue
    return (
      <Callout tone="waiting" icon={TriangleAlert} title="This may not find the row that it adds">
        <small>
          <Templated>{`A row counts only if a whole cell is "${value}". If the new row shows "${longer}", look for that instead.`}</Templated>
        </small>
      </Callout>
    )
  }
  return null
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
  Fields: ({ step, scope, onChange }) => (
    <ConditionFields
      condition={step.condition}
      scope={scope}
      onChange={(condition) => onChange({ ...step, condition })}
    />
  ),
  isWide: true,
  Note: RowDoubt,
  whatIsMissing: ({ condition }) => condition.tests.map(whatTestLacks).find(Boolean),
  texts: ({ condition }) => condition.tests.map(({ value }) => value),
}
