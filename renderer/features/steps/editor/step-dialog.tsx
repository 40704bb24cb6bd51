import { type ReactNode, useState } from 'react'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import type { Action } from '#shared/model/actions'
import type { Procedure } from '#shared/model/routines'
import { Step } from '#shared/model/steps'
import { MAX_WAIT_SECONDS } from './action-fields.tsx'
import { everyStep } from './edits.ts'
import { NEW_STEPS } from './new-steps.ts'
import { StepFields } from './step-fields.tsx'

function gapInAction({ type, url, key, option, text, ms }: Action): string | false {
  if (type === 'navigate') return !url && 'Enter the address to open.'
  if (type === 'press') return !key && 'Name the key to press.'
  if (type === 'select') return option === undefined && 'Enter the option to choose.'
  if (type !== 'wait') return false
  if (typeof ms !== 'number') return !text && 'Enter a text to wait for, or a number of seconds.'
  return (ms < 0 || ms > MAX_WAIT_SECONDS * 1000) && `A step can wait for up to ${MAX_WAIT_SECONDS} seconds.`
}

/** What is still to be filled in. */
function gapIn(step: Step): string | false {
  switch (step.kind) {
    case 'action':
      return step.target?.row?.[0]?.trim() === '' ? 'Say which row.' : gapInAction(step.action)
    case 'check':
      return !step.text.trim() && 'Enter the text to look for.'
    case 'extract':
      return !step.as && 'Give it a name in the result.'
    case 'goal':
      return !step.goal.trim() && 'Say what the agent should do.'
    case 'person':
      return !step.reason.trim() && 'Say what is to be done.'
    case 'script':
      return !step.code.trim() && 'Enter the code.'
    default:
      return false
  }
}

interface StepDialogProps {
  title: string
  procedure: Procedure
  /** Absent for a new one. */
  step?: Step
  onDone: (step: Step) => void
  onClose: () => void
}

export function StepDialog({ title, procedure, step, onDone, onClose }: StepDialogProps): ReactNode {
  const [kind, setKind] = useState<keyof typeof NEW_STEPS>('check')
  const [draft, setDraft] = useState<Step>(() => step ?? NEW_STEPS[kind].blank(crypto.randomUUID()))
  const targets = everyStep(procedure.steps).flatMap((each) => ('target' in each && each.target) || [])
  const [example] = procedure.parameters

  function chooseKind(chosen: typeof kind): void {
    setKind(chosen)
    setDraft(NEW_STEPS[chosen].blank(draft.id))
  }

  function submit(): void {
    const gap = gapIn(draft)
    if (gap) throw new Error(gap)
    onDone(checked(Step, draft))
  }

  return (
    <FormDialog
      title={title}
      description={
        example && draft.kind !== 'script' ? `To use an input, write its name as in {{${example.name}}}.` : undefined
      }
      action={step ? 'Apply' : 'Add step'}
      failure="The step is not complete"
      onSubmit={submit}
      onClose={onClose}
    >
      {!step && (
        <Field stacked label="Kind of step" hint={NEW_STEPS[kind].hint}>
          {(control) => (
            <select {...control} value={kind} onChange={(event) => chooseKind(event.target.value as typeof kind)}>
              {Object.entries(NEW_STEPS).map(([value, { label }]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      <StepFields step={draft} targets={targets} onChange={setDraft} />
      <TextField
        label="Name of the step"
        placeholder="Optional"
        value={draft.name ?? ''}
        onChange={(name) => setDraft({ ...draft, name: name || undefined })}
      />
    </FormDialog>
  )
}
