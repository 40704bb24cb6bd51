import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { ParameterFields } from '#renderer/features/inputs/parameter-fields.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { Parameter, type Procedure } from '#shared/model/routines'
import { type EditingDialog, withInput } from './edits.ts'

function checkedAmong({ parameters }: Procedure, draft: Parameter, original?: Parameter): Parameter {
  if (draft.name === '') throw new Error('Name the input.')
  if (parameters.some((other) => other !== original && other.name.toLowerCase() === draft.name.toLowerCase()))
    throw new Error(`There is an input named “${draft.name}” already.`)
  return checked(Parameter, draft)
}

export function NewInputDialog({
  procedure,
  onChange,
  onClose,
  ...props
}: EditingDialog & { value?: string }): ReactNode {
  const [value, setValue] = useState(props.value ?? '')
  const [draft, setDraft] = useState<Parameter>({ name: '', type: 'text', default: props.value ?? null })

  function retype(typed: string): void {
    if (draft.default === value) setDraft({ ...draft, default: typed })
    setValue(typed)
  }

  async function add(): Promise<void> {
    const parameter = checkedAmong(procedure, draft)
    if (value === '') return onChange({ ...procedure, parameters: [...procedure.parameters, parameter] })
    onChange(await call('routines.addParameter', { procedure, parameter: { ...parameter, value } }))
  }

  return (
    <FormDialog
      title="Add an input"
      description="A value that you give each time the routine runs."
      action="Add input"
      failure="The input was not added"
      onSubmit={add}
      onClose={onClose}
    >
      <ParameterFields parameter={draft} onChange={setDraft} />
      <TextField
        label="Text that it replaces"
        hint="Wherever the steps use this text, they will use the input."
        placeholder="Optional"
        value={value}
        onChange={retype}
      />
    </FormDialog>
  )
}

export function InputDialog({
  parameter,
  procedure,
  onChange,
  onClose,
}: EditingDialog & { parameter: Parameter }): ReactNode {
  const [draft, setDraft] = useState(parameter)
  return (
    <FormDialog
      title={`Edit “${parameter.name}”`}
      description="If you rename it, the steps and the schedules follow. A command or a program must use the new name."
      action="Apply"
      failure="The input was not changed"
      onSubmit={() => onChange(withInput(procedure, parameter.name, checkedAmong(procedure, draft, parameter)))}
      onClose={onClose}
    >
      <ParameterFields parameter={draft} onChange={setDraft} />
    </FormDialog>
  )
}
