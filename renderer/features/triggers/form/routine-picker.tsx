import { type ReactNode, useState } from 'react'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import type { RoutineSummary } from '#shared/model/routines'

interface RoutinePickerProps {
  routines: RoutineSummary[]
  onChoose: (routineId: string) => void
  onClose: () => void
}

export function RoutinePicker({ routines, onChoose, onClose }: RoutinePickerProps): ReactNode {
  const options = routines.map(({ id, name }) => ({ value: id, label: name }))
  options.sort((a, b) => a.label.localeCompare(b.label))
  const [id, setId] = useState(options[0]?.value ?? '')
  return (
    <FormDialog
      title="Which routine should start by itself?"
      action="Continue"
      failure="It cannot be chosen"
      onSubmit={() => onChoose(id)}
      onClose={onClose}
    >
      <SelectField label="Routine" options={options} value={id} onChange={setId} />
    </FormDialog>
  )
}
