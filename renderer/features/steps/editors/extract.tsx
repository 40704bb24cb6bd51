import { Table, TextQuote } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import { labelOf } from '#shared/model/descriptions'
import type { ExtractStep } from '#shared/model/steps/extract'
import { ColumnsField, whatColumnsLack } from '../fields/columns-field.tsx'
import { PartFields } from '../fields/part-fields.tsx'
import { ValueNameField } from '../fields/template-field.tsx'
import { textsOfTarget } from './action.tsx'
import type { FieldsProps, StepEditor } from './editor.ts'

export function OnlyThisPage({ step, onChange }: Omit<FieldsProps<ExtractStep>, 'scope'>): ReactNode {
  const pager = step.next ? `presses ${labelOf(step.next)}` : 'turns the pages or scrolls'
  return (
    <Checkbox
      label="Only the page that is open"
      hint={`Otherwise the routine ${pager} until it has every row, and stops if it cannot.`}
      checked={step.onlyThisPage ?? false}
      onChange={(only) => onChange({ ...step, onlyThisPage: only || undefined })}
    />
  )
}

function Fields({ step, onChange }: FieldsProps<ExtractStep>): ReactNode {
  const { format, target, part, columns } = step
  const [offered] = useState(columns?.map((column) => ({ column, cells: [] })))
  return (
    <>
      <ValueNameField
        label="Name"
        hint={
          target &&
          `It reads ${labelOf(target)}. To point at something else, choose “Show this step again” in its menu.`
        }
        placeholder="Such as invoices"
        value={step.as}
        onChange={(as) => onChange({ ...step, as })}
      />
      {!target && part?.of !== 'address' && (
        <Field stacked label="Read">
          {(control) => (
            <Choice
              {...control}
              value={format}
              labels={{ text: 'The page’s text', table: 'Its longest table' }}
              onChange={(chosen) =>
                onChange({ id: step.id, name: step.name, kind: 'extract', as: step.as, format: chosen })
              }
            />
          )}
        </Field>
      )}
      {offered && columns && (
        <ColumnsField offered={offered} columns={columns} onChange={(kept) => onChange({ ...step, columns: kept })} />
      )}
      {format === 'table' ? (
        <OnlyThisPage step={step} onChange={onChange} />
      ) : (
        <PartFields part={part} onChange={(next) => onChange({ ...step, part: next })} />
      )}
      {target?.role === 'value' && part?.of !== 'link' && (
        <Checkbox
          label="It may be empty"
          hint="Otherwise the routine waits while the page shows a blank or a dash there, and stops if no value comes."
          checked={step.mayBeEmpty ?? true}
          onChange={(mayBeEmpty) => onChange({ ...step, mayBeEmpty })}
        />
      )}
    </>
  )
}

export const extractEditor: StepEditor<ExtractStep> = {
  icon: ({ format }) => (format === 'table' ? Table : TextQuote),
  newSteps: [
    {
      key: 'extract',
      label: 'Read the whole page, or its table',
      hint: 'To read one value or a certain list, point at it while you show the step on the site.',
      blank: (id) => ({ id, kind: 'extract', as: '', format: 'text' }),
    },
  ],
  Fields,
  isWide: true,
  whatIsMissing: ({ as, columns }) => (as ? whatColumnsLack(columns) : 'Give it a name.'),
  texts: ({ target }) => textsOfTarget(target),
}
