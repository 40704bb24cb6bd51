import { Repeat } from 'lucide-react'
import type { ReactNode } from 'react'
import { Field } from '#renderer/ui/forms/field.tsx'
import { labelOf } from '#shared/model/descriptions'
import type { ForEachStep, PageRows } from '#shared/model/steps/for-each'
import { hasPlaceholder } from '#shared/text/templates'
import { FilterFields, whatFilterLacks } from '../fields/filter-fields.tsx'
import { freeName, type KnownValue, mayHaveColumns, referenceTo, type Scope } from '../fields/scope.ts'
import { TemplateField, ValueNameField } from '../fields/template-field.tsx'
import { ValueSelect } from '../fields/value-select.tsx'
import type { FieldsProps, StepEditor } from './editor.ts'

const listsIn = ({ values }: Scope): KnownValue[] =>
  values.filter((value) => value.type === 'list' || mayHaveColumns(value))

const labelOfRows = ({ sample }: PageRows): string => `The page’s rows like that of ${labelOf(sample)}`

/** Its filter follows the item's name. */
function withItemName(step: ForEachStep, as: string): ForEachStep {
  const renamed = (text: string): string =>
    text.replaceAll(`{{${step.as}}}`, `{{${as}}}`).replaceAll(`{{${step.as}.`, `{{${as}.`)
  const { where, onlyNew } = step
  const tests = where?.tests.map((test) => ({
    ...test,
    ...('field' in test && { field: renamed(test.field) }),
    value: renamed(test.value),
  }))
  return {
    ...step,
    as,
    where: where && tests && { ...where, tests },
    onlyNew: onlyNew && { key: renamed(onlyNew.key) },
  }
}

function Fields({ step, scope, onChange }: FieldsProps<ForEachStep>): ReactNode {
  const { list } = step
  const ownRows = typeof list === 'string' ? undefined : list
  // A row whose text is a template is no sample of the page.
  const samples = scope.targets.filter(({ row }) => row?.[0] && !hasPlaceholder(row[0])).map((sample) => ({ sample }))
  const rows = new Map([...samples, ...(ownRows ? [ownRows] : [])].map((each) => [labelOfRows(each), each]))
  const lists = listsIn(scope)
  const hint = ownRows
    ? `For a step inside to act on each row in turn, insert the value “${step.as}” under its “In the row for”.`
    : lists.length + rows.size === 0 && 'There is none yet. First add a step that reads or sets a list.'
  return (
    <>
      <Field stacked label="List" hint={hint}>
        {(control) => (
          <ValueSelect
            {...control}
            among={lists}
            others={Object.fromEntries([...rows.keys()].map((label) => [label, label]))}
            value={typeof list === 'string' ? list : labelOfRows(list)}
            onChange={(chosen) => onChange({ ...step, list: rows.get(chosen) ?? chosen })}
          />
        )}
      </Field>
      {ownRows && (
        <TemplateField
          label="Only the rows that hold"
          hint="A text, or a period such as “this month”. Leave it empty for every row."
          scope={scope}
          value={ownRows.containing ?? ''}
          onChange={(containing) => onChange({ ...step, list: { ...ownRows, containing: containing || undefined } })}
        />
      )}
      <ValueNameField
        label="Call each item"
        hint="The steps inside know the item by this name."
        value={step.as}
        onChange={(as) => onChange(withItemName(step, as))}
      />
      <FilterFields step={step} list={typeof list === 'string' ? list : undefined} scope={scope} onChange={onChange} />
    </>
  )
}

function blank(id: string, scope: Scope): ForEachStep {
  const latest = scope.values.findLast(({ type }) => type === 'list')
  return { id, kind: 'for_each', list: latest ? referenceTo(latest.name) : '', as: freeName(scope, 'item'), steps: [] }
}

function whatIsMissing({ list, as, ...filter }: ForEachStep): string | false | undefined {
  if (list === '') return 'Choose the list.'
  return as ? whatFilterLacks(filter) : 'Say what to call each item.'
}

export const forEachEditor: StepEditor<ForEachStep> = {
  icon: () => Repeat,
  newSteps: [
    {
      key: 'for_each',
      label: 'For each item of a list',
      hint: 'Takes its steps once for each item, or for each row of a table.',
      wrapLabel: 'Do this for each item of a list…',
      blank,
    },
  ],
  Fields,
  isWide: true,
  whatIsMissing,
}
