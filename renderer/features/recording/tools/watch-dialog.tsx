import { type ReactNode, useState } from 'react'
import { referenceTo } from '#renderer/features/steps/fields/scope.ts'
import { TemplateField } from '#renderer/features/steps/fields/template-field.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import type { ValueTest } from '#shared/model/conditions'
import { Step } from '#shared/model/steps'
import { readNumber } from '#shared/text/numbers'
import type { ToolProps } from './reading.ts'

function limitTest(field: string, comparison: ValueTest['comparison'], value: string): ValueTest[] {
  if (value.trim() === '') return []
  const reading = readNumber(value)
  if ('problem' in reading) throw new Error(reading.problem)
  return [{ field, comparison, value }]
}

/** The short way to an if that holds a step which tells you. */
export function WatchDialog({ name, scope, onMark, onClose }: ToolProps & { name: string }): ReactNode {
  const field = referenceTo(name)
  const [onChange, setOnChange] = useState(true)
  const [below, setBelow] = useState('')
  const [above, setAbove] = useState('')
  const [message, setMessage] = useState(`The ${name.replaceAll('_', ' ')} is now ${field}.`)

  function add(): Promise<unknown> {
    const tests: ValueTest[] = [
      ...(onChange ? [{ field, comparison: 'has_changed', value: '' } as const] : []),
      ...limitTest(field, 'less_than', below),
      ...limitTest(field, 'more_than', above),
    ]
    if (tests.length === 0) throw new Error('Say when you want to be told.')
    if (message.trim() === '') throw new Error('Write the message.')
    const steps = [{ id: crypto.randomUUID(), kind: 'tell', message } as const]
    const step = checked(Step, { id: crypto.randomUUID(), kind: 'if', condition: { match: 'any', tests }, steps })
    return onMark({ kind: 'step', step })
  }

  return (
    <FormDialog
      title={`Tell me about “${name}”`}
      description="Give the routine a schedule, and it looks by itself."
      action="Add step"
      failure="The step is not complete"
      onSubmit={add}
      onClose={onClose}
    >
      <Checkbox label="When it has changed since last time" checked={onChange} onChange={setOnChange} />
      <TextField label="When it is below" placeholder="Optional" value={below} onChange={setBelow} />
      <TextField label="When it is above" placeholder="Optional" value={above} onChange={setAbove} />
      <TemplateField label="Message" scope={scope} value={message} onChange={setMessage} />
    </FormDialog>
  )
}
