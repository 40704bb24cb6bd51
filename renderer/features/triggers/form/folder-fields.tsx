import type { ReactNode } from 'react'
import { desktop } from '#renderer/engine/channel.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import type { Parameter, ParameterValues } from '#shared/model/routines'
import { FolderStart } from '#shared/model/triggers'
import styles from './form.module.css'

const ROWS = ''
const DATE_ORDERS = [
  { value: '', label: 'Tell me if a file leaves it in doubt' },
  { value: 'dmy', label: 'Day first: 31/12' },
  { value: 'mdy', label: 'Month first: 12/31' },
]

/** The file goes to the routine's input for one, if it has any. */
export function newFolderStart(parameters: Parameter[]): FolderStart {
  const input = parameters.find(({ type }) => type === 'file')?.name ?? null
  return { ...FolderStart.parse({ kind: 'folder', folder: '.', input }), folder: '' }
}

function columnsInWords(parameters: Parameter[], values: ParameterValues): string {
  if (parameters.length === 0) return 'This routine has no input to take a file or its rows. Add one under Steps first.'
  const needed = parameters.filter(({ name, default: preset }) => preset === null && !Object.hasOwn(values, name))
  if (needed.length === 0) return 'A column gives its values to the input of the same name.'
  return `The file needs a column for ${new Intl.ListFormat('en').format(needed.map(({ name }) => `“${name}”`))}.`
}

interface FolderFieldsProps {
  start: FolderStart
  parameters: Parameter[]
  /** Those that are the same for every file. */
  values: ParameterValues
  onChange: (start: FolderStart) => void
}

function RowFields({ start, parameters, onChange }: FolderFieldsProps): ReactNode {
  const { reading } = start

  function setOrder(name: string, order: string): void {
    const { [name]: _, ...others } = reading.dateOrders
    const dateOrders = order === 'dmy' || order === 'mdy' ? ({ ...others, [name]: order } as const) : others
    onChange({ ...start, reading: { ...reading, dateOrders } })
  }

  return (
    <>
      {parameters
        .filter(({ type }) => type === 'date')
        .map(({ name }) => (
          <SelectField
            key={name}
            label={`Dates in “${name}”`}
            options={DATE_ORDERS}
            value={reading.dateOrders[name] ?? ''}
            onChange={(order) => setOrder(name, order)}
          />
        ))}
      <Checkbox
        label="Skip rows that have a problem"
        hint="Otherwise a file with such a row is not started, and you are told."
        checked={reading.skipsProblems}
        onChange={(skipsProblems) => onChange({ ...start, reading: { ...reading, skipsProblems } })}
      />
    </>
  )
}

export function FolderFields({ isNew, ...props }: FolderFieldsProps & { isNew: boolean }): ReactNode {
  const { start, parameters, values, onChange } = props
  const isBatch = start.input === null
  const takers = parameters.filter(({ type, name }) => type === 'file' || name === start.input)

  async function choose(): Promise<void> {
    const folder = await desktop?.chooseFolder()
    if (folder) onChange({ ...start, folder })
  }

  return (
    <>
      <Field stacked label="Folder" hint="Each file starts it once, when it is fully written.">
        {(control) => (
          <div className={styles.beside}>
            <input
              {...control}
              placeholder="The folder’s full path"
              value={start.folder}
              onChange={(event) => onChange({ ...start, folder: event.target.value })}
            />
            {/* A browser cannot pick a folder on the engine's machine. */}
            {desktop && <Button onClick={() => attempt(choose())}>Choose folder…</Button>}
          </div>
        )}
      </Field>
      {isNew && (
        <Checkbox
          label="Also take the files that are there now"
          checked={start.includesExisting}
          onChange={(includesExisting) => onChange({ ...start, includesExisting })}
        />
      )}
      <div className={styles.columns}>
        <TextField
          label="Only files named"
          placeholder={isBatch ? 'Any CSV or Excel file' : 'Any file'}
          hint={`For example: ${isBatch ? 'orders-*.csv, *.xlsx' : 'scan-*.jpg, *.pdf'}`}
          value={start.pattern}
          onChange={(pattern) => onChange({ ...start, pattern })}
        />
        <SelectField
          label="With each file"
          hint={isBatch && columnsInWords(parameters, values)}
          options={[
            ...takers.map(({ name }) => ({ value: name, label: `Run once, with the file as “${name}”` })),
            { value: ROWS, label: 'Run once for each of its rows' },
          ]}
          value={start.input ?? ROWS}
          onChange={(input) => onChange({ ...start, input: input === ROWS ? null : input })}
        />
        {isBatch && <RowFields {...props} />}
      </div>
    </>
  )
}
