import { Equal } from 'lucide-react'
import type { ReactNode } from 'react'
import { FormatField } from '#renderer/features/inputs/parameter-fields.tsx'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import type { SetStep } from '#shared/model/steps/set'
import { DECIMAL_SIGNS } from '#shared/text/numbers'
import { TemplateField, ValueNameField } from '../fields/template-field.tsx'
import type { FieldsProps, StepEditor } from './editor.ts'

const TYPES = { same: 'As it is', text: 'Text', number: 'Number', date: 'Date', list: 'List' }

const DECIMALS = [
  { value: '', label: 'As the number shows' },
  ...DECIMAL_SIGNS.map((sign) => ({ value: sign, label: `As in 12${sign}50` })),
]

function Fields({ step, scope, onChange }: FieldsProps<SetStep>): ReactNode {
  const isList = step.type === 'list'
  return (
    <>
      <ValueNameField
        label="Name of the value"
        placeholder="Such as total"
        value={step.as}
        onChange={(as) => onChange({ ...step, as })}
      />
      <Field stacked label="Type">
        {(control) => (
          <Choice
            {...control}
            value={step.type ?? 'same'}
            labels={TYPES}
            onChange={(type) =>
              onChange({ ...step, type: type === 'same' ? undefined : type, format: undefined, decimal: undefined })
            }
          />
        )}
      </Field>
      <TemplateField
        label="Set it to"
        hint={isList && 'One item on each line.'}
        rows={isList || step.value.includes('\n') ? 4 : undefined}
        scope={scope}
        value={step.value}
        onChange={(value) => onChange({ ...step, value })}
      />
      {step.type === 'date' && (
        <FormatField
          format={step.format}
          placeholder="yyyy-MM-dd"
          onChange={(format) => onChange({ ...step, format })}
        />
      )}
      {step.type === 'number' && (
        <SelectField
          label="Decimal sign"
          options={DECIMALS}
          value={step.decimal ?? ''}
          onChange={(chosen) => onChange({ ...step, decimal: DECIMAL_SIGNS.find((sign) => sign === chosen) })}
        />
      )}
    </>
  )
}

export const setEditor: StepEditor<SetStep> = {
  icon: () => Equal,
  newSteps: [
    {
      key: 'set',
      label: 'Set a value',
      hint: 'Gives a name to a text, a number, a date or a list, for later steps to use.',
      blank: (id) => ({ id, kind: 'set', as: '', value: '' }),
    },
  ],
  Fields,
  whatIsMissing: ({ as }) => !as && 'Name the value.',
  texts: ({ value }) => [value],
}
