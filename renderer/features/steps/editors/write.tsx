import { FileSpreadsheet } from 'lucide-react'
import type { ReactNode } from 'react'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import type { WriteStep } from '#shared/model/steps/write'
import { CellFields } from '../fields/cell-fields.tsx'
import { FilterFields, whatFilterLacks } from '../fields/filter-fields.tsx'
import { FolderField } from '../fields/folder-field.tsx'
import { freeName, mayHaveColumns, referenceTo, type Scope } from '../fields/scope.ts'
import { TemplateField } from '../fields/template-field.tsx'
import { ValueSelect } from '../fields/value-select.tsx'
import { Templated } from '../templated.tsx'
import type { FieldsProps, StepEditor } from './editor.ts'

const ONE_ROW = 'one row'

const MODE_HINTS: Record<WriteStep['mode'], string> = {
  append: 'They go under the headings of the same names.',
  replace: 'That happens once the routine has finished. A run that fails or finds no rows leaves the file alone.',
}

/** The columns of the item at hand, and the single values that the routine has. */
function likelyCells({ values, holders }: Scope): Record<string, string> {
  const cells = values.flatMap(({ name, type, columns, isSecret }): [string, string][] => {
    if (isSecret || type === 'list' || name === 'now') return []
    if (name === 'today') return [['Date', referenceTo(name)]]
    const isItem = holders.some((holder) => 'as' in holder && holder.as === name)
    if (isItem && columns.length > 0) return columns.map((column) => [column, referenceTo(name, column)])
    return mayHaveColumns({ name, type }) ? [] : [[name, referenceTo(name)]]
  })
  return Object.fromEntries(cells)
}

function Fields({ step, scope, onChange }: FieldsProps<WriteStep>): ReactNode {
  const { rows, mode } = step
  const isWorkbook = !/\.csv$/i.test(step.file)
  const lists = scope.values.filter((value) => value.type === 'list' || mayHaveColumns(value))
  const choose = (chosen: string): void =>
    onChange({ ...step, rows: chosen === ONE_ROW ? likelyCells(scope) : chosen, where: undefined, onlyNew: undefined })
  // Rows that are done would never come back into a file that is replaced.
  const filter = (next: WriteStep): void => onChange(next.onlyNew && !step.onlyNew ? { ...next, mode: 'append' } : next)
  return (
    <>
      <Field stacked label="What to write">
        {(control) => (
          <ValueSelect
            {...control}
            among={lists.map((list) => ({ ...list, type: 'list', columns: [] }))}
            others={{ [ONE_ROW]: 'One row, with the columns below' }}
            value={typeof rows === 'string' ? rows : ONE_ROW}
            onChange={choose}
          />
        )}
      </Field>
      {typeof rows === 'string' ? (
        <FilterFields step={step} list={rows} scope={scope} onChange={filter} />
      ) : (
        <CellFields cells={rows} scope={scope} onChange={(cells) => onChange({ ...step, rows: cells })} />
      )}
      <TemplateField
        label="File"
        hint="End its name in .xlsx or .csv. It can hold a value, such as today."
        scope={scope}
        value={step.file}
        onChange={(file) => onChange({ ...step, file, sheet: /\.csv$/i.test(file) ? undefined : step.sheet })}
      />
      <FolderField scope={scope} value={step.folder} onChange={(folder) => onChange({ ...step, folder })} />
      {isWorkbook && (
        <TemplateField
          label="Sheet"
          placeholder="The one whose headings fit"
          scope={scope}
          value={step.sheet ?? ''}
          onChange={(sheet) => onChange({ ...step, sheet: sheet.trimStart() || undefined })}
        />
      )}
      <Field stacked label="If the file has rows already" hint={MODE_HINTS[mode]}>
        {(control) => (
          <Choice
            {...control}
            value={mode}
            labels={{ append: 'Add below them', replace: 'Replace them' }}
            onChange={(next) => onChange({ ...step, mode: next })}
          />
        )}
      </Field>
    </>
  )
}

function blank(id: string, scope: Scope): WriteStep {
  const isInLoop = scope.holders.some(({ kind }) => kind === 'for_each')
  const list = isInLoop ? undefined : scope.values.findLast(({ type }) => type === 'list')
  const step = { id, kind: 'write', as: freeName(scope, 'row') } as const
  return list
    ? { ...step, rows: referenceTo(list.name), file: `${list.name} {{today}}.xlsx`, mode: 'replace' }
    : { ...step, rows: likelyCells(scope), file: 'Results.xlsx', mode: 'append' }
}

function whatIsMissing(step: WriteStep): string | false | undefined {
  const { rows, file } = step
  if (Object.keys(rows).length === 0) return typeof rows === 'string' ? 'Choose what to write.' : 'Add a column.'
  if (Object.keys(rows).some((heading) => !heading.trim())) return 'Give each column a heading of its own.'
  if (!/\.(?:xlsx|csv)$/i.test(file.trim())) return 'End the name of the file in .xlsx or .csv.'
  return whatFilterLacks(step)
}

export const writeEditor: StepEditor<WriteStep> = {
  icon: () => FileSpreadsheet,
  newSteps: [
    {
      key: 'write',
      label: 'Write to a spreadsheet',
      hint: 'Puts a list, or one row, into a workbook or a CSV file.',
      blank,
    },
  ],
  Fields,
  isWide: true,
  whatIsMissing,
  Note: ({ step: { rows, folder } }) =>
    [...(typeof rows === 'string' ? [] : Object.entries(rows)), ...(folder ? [['In the folder', folder]] : [])].map(
      ([heading, text = '']) => (
        <small key={heading}>
          {heading}: <Templated>{text}</Templated>
        </small>
      ),
    ),
}
