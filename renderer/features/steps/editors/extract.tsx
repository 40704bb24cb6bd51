import { Table } from 'lucide-react'
import type { ReactNode } from 'react'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { labelOf } from '#shared/model/descriptions'
import type { ExtractStep } from '#shared/model/steps/extract'
import { ValueNameField } from '../fields/template-field.tsx'
import { textsOfTarget } from './action.tsx'
import type { FieldsProps, StepEditor } from './editor.ts'

function Fields({ step, scope, onChange }: FieldsProps<ExtractStep>): ReactNode {
  const sources = new Map(scope.targets.map((target) => [labelOf(target), target]))
  return (
    <>
      <Field stacked label="Take">
        {(control) => (
          <Choice
            {...control}
            value={step.format}
            labels={{ text: 'Text', table: 'A table' }}
            onChange={(format) => onChange({ ...step, format })}
          />
        )}
      </Field>
      <SelectField
        label="From"
        options={[{ value: '', label: 'the page' }, ...[...sources.keys()].map((label) => ({ value: label, label }))]}
        value={step.target ? labelOf(step.target) : ''}
        onChange={(label) => onChange({ ...step, target: sources.get(label) })}
      />
      <ValueNameField
        label="Name in the result"
        placeholder="Such as invoices"
        value={step.as}
        onChange={(as) => onChange({ ...step, as })}
      />
    </>
  )
}

export const extractEditor: StepEditor<ExtractStep> = {
  icon: () => Table,
  newSteps: [
    {
      key: 'extract',
      label: 'Extract text or a table',
      hint: 'It becomes part of the run’s result, and later steps can use it.',
      blank: (id) => ({ id, kind: 'extract', as: '', format: 'text' }),
    },
  ],
  Fields,
  whatIsMissing: ({ as }) => !as && 'Give it a name in the result.',
  texts: ({ target }) => textsOfTarget(target),
}
