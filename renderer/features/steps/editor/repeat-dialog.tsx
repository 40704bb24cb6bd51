import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { sentenceOf, type Step } from '#shared/model/steps'
import type { EditingDialog } from './editing.ts'

export function RepeatDialog({ first, procedure, onChange, onClose }: EditingDialog & { first: Step }): ReactNode {
  const [last, setLast] = useState(first.id)
  const from = procedure.steps.findIndex(({ id }) => id === first.id)
  return (
    <FormDialog
      title="Repeat for every row"
      description={`Step ${from + 1} acts on one row of a list. It will act on each row in turn, starting from the list’s page.`}
      action="Repeat"
      failure="These steps cannot be repeated"
      onSubmit={async () => onChange(await call('routines.repeatSteps', { procedure, first: first.id, last }))}
      onClose={onClose}
    >
      <Field stacked label="Last step for each row">
        {(control) => (
          <select {...control} value={last} onChange={(event) => setLast(event.target.value)}>
            {procedure.steps.slice(from).map((step, index) => (
              <option key={step.id} value={step.id}>
                {from + index + 1}. {sentenceOf(step)}
              </option>
            ))}
          </select>
        )}
      </Field>
    </FormDialog>
  )
}
