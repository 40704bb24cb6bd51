import type { ReactNode } from 'react'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import type { ItemFilter } from '#shared/model/steps/item-filter'
import { ConditionFields, whatTestLacks } from './condition-fields.tsx'
import { isSameName, type KnownValue, parseReference, referenceTo, type Scope } from './scope.ts'
import { TemplateField } from './template-field.tsx'

interface FilterFieldsProps<Own> {
  step: Own
  /** The reference to the list. Absent for rows of the page, each of which is one text. */
  list: string | undefined
  scope: Scope
  onChange: (step: Own) => void
}

export function whatFilterLacks({ where, onlyNew }: ItemFilter): string | false | undefined {
  return where?.tests.map(whatTestLacks).find(Boolean) || (onlyNew?.key.trim() === '' && 'Say what tells them apart.')
}

/** Which items of its list a step takes. */
export function FilterFields<Own extends ItemFilter & { as: string }>(props: FilterFieldsProps<Own>): ReactNode {
  const { step, list, scope, onChange } = props
  const { where, onlyNew, as } = step
  const source = scope.values.find(({ name }) => isSameName(name, parseReference(list ?? '')?.name ?? ''))
  const item: KnownValue = { name: as, type: list === undefined ? 'text' : undefined, columns: source?.columns ?? [] }
  const withItem = { ...scope, values: [item, ...scope.values.filter(({ name }) => !isSameName(name, as))] }
  const first = referenceTo(as, item.columns[0])
  // The first column is often a title, which two items can share, and the later one would then never be done.
  const key = item.columns.length > 1 ? '' : first
  const blank = { field: first, comparison: 'is', value: '' } as const
  return (
    <>
      <Checkbox
        label="Only those that match a filter"
        checked={where !== undefined}
        onChange={(isOn) => onChange({ ...step, where: isOn ? { match: 'all', tests: [blank] } : undefined })}
      />
      {where && (
        <ConditionFields
          condition={where}
          scope={withItem}
          blankOfFilter={blank}
          onChange={(next) => onChange({ ...step, where: next })}
        />
      )}
      <Checkbox
        label="Only new ones"
        hint="The routine remembers those that it has done, and leaves them out from then on."
        checked={onlyNew !== undefined}
        onChange={(isOn) => onChange({ ...step, onlyNew: isOn ? { key } : undefined })}
      />
      {onlyNew && (
        <TemplateField
          label="Tell them apart by"
          hint="Choose what never changes, such as a number. You can put several columns together."
          scope={withItem}
          value={onlyNew.key}
          onChange={(typed) => onChange({ ...step, onlyNew: { key: typed } })}
        />
      )}
    </>
  )
}
