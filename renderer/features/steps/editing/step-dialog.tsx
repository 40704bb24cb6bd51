import { type ReactNode, useState } from 'react'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { numberOfStep, sentenceOf, Step } from '#shared/model/steps'
import type { NewStep } from '../editors/editor.ts'
import { editorOf, NEW_STEPS } from '../editors/registry.ts'
import { type Scope, scopeAt, useTablesRead } from '../fields/scope.ts'
import { added, type Editing, type EditingDialog, type Slot, slotOf, withEdited, wrapped } from './edits.ts'

/** What "Name a column" leaves until its heading is typed: `{{item.}}`. */
const UNNAMED_COLUMN = /\{\{([^{}.]+)\. *\}\}/

interface StepFormProps {
  title: string
  action: string
  draft: Step
  scope: Scope
  onDraft: (draft: Step) => void
  onDone: (step: Step) => void
  onClose: () => void
  /** Fields above the step's own. */
  children?: ReactNode
}

function StepForm({ draft, scope, onDraft, onDone, children, ...dialog }: StepFormProps): ReactNode {
  const editor = editorOf(draft)

  function submit(): void {
    const unnamed = UNNAMED_COLUMN.exec(JSON.stringify(draft))?.[1]
    const missing = unnamed ? `Enter the heading of the column of ${unnamed}.` : editor.whatIsMissing?.(draft)
    if (missing) throw new Error(missing)
    onDone(checked(Step, draft))
  }

  return (
    <FormDialog
      {...dialog}
      size={editor.isWide ? 'wide' : 'medium'}
      failure="The step is not complete"
      onSubmit={submit}
    >
      {children}
      <editor.Fields step={draft} scope={scope} onChange={onDraft} />
      <TextField
        label="Name of the step"
        placeholder="Optional"
        value={draft.name ?? ''}
        onChange={(name) => onDraft({ ...draft, name: name || undefined })}
      />
    </FormDialog>
  )
}

export function EditStepDialog({
  step,
  routineId,
  procedure,
  onChange,
  onClose,
}: EditingDialog & { step: Step }): ReactNode {
  const [draft, setDraft] = useState(step)
  return (
    <StepForm
      title={`Edit step ${numberOfStep(procedure.steps, step.id)}`}
      action="Apply"
      draft={draft}
      scope={scopeAt(procedure, step.id, routineId, useTablesRead(routineId))}
      onDraft={setDraft}
      onDone={(edited) => onChange({ ...procedure, steps: withEdited(procedure, step, edited) })}
      onClose={onClose}
    />
  )
}

/** An id for a step that is to go into the slot, and the scope that it will have there. */
function useNewStep({ routineId, procedure }: Editing, slot: Slot): { id: string; scope: Scope } {
  const [id] = useState(() => crypto.randomUUID())
  const steps = added(procedure.steps, { id, kind: 'skip' }, slot)
  return { id, scope: scopeAt({ ...procedure, steps }, id, routineId, useTablesRead(routineId)) }
}

export function AddStepDialog({ title, slot, ...editing }: EditingDialog & { title: string; slot: Slot }): ReactNode {
  const { procedure, onChange, onClose } = editing
  const { id, scope } = useNewStep(editing, slot)
  const offered = NEW_STEPS.filter((each) => each.isOffered?.(scope) ?? true)
  const [key, setKey] = useState<string>()
  const [draft, setDraft] = useState<Step>()
  const chosen = offered.find((each) => each.key === key) ?? offered[0]
  if (!chosen) return null

  function choose(next: string): void {
    setKey(next)
    setDraft(undefined)
  }

  return (
    <StepForm
      title={title}
      action="Add step"
      draft={draft ?? chosen.blank(id, scope)}
      scope={scope}
      onDraft={setDraft}
      onDone={(step) => onChange({ ...procedure, steps: added(procedure.steps, step, slot) })}
      onClose={onClose}
    >
      <SelectField
        label="Kind of step"
        hint={chosen.hint}
        options={offered.map((each) => ({ value: each.key, label: each.label }))}
        value={chosen.key}
        onChange={choose}
      />
    </StepForm>
  )
}

/** Steps as the choices of a list, by their ids. */
export function stepOptions(all: Step[], offered: Step[]): { value: string; label: string }[] {
  return offered.map((step) => ({
    value: step.id,
    label: `${numberOfStep(all, step.id)}. ${step.name || sentenceOf(step)}`,
  }))
}

interface WrapDialogProps extends EditingDialog {
  newStep: NewStep<Step>
  first: Step
  siblings: Step[]
}

/** Adds a step around `first` and, if so chosen, the steps that follow it. */
export function WrapDialog({ newStep, first, siblings, ...editing }: WrapDialogProps): ReactNode {
  const { procedure, onChange, onClose } = editing
  const slot = slotOf(procedure.steps, first)
  const { id, scope } = useNewStep(editing, slot)
  const [draft, setDraft] = useState<Step>()
  const [lastId, setLastId] = useState(first.id)
  const rest = siblings.slice(slot.index)
  const count = rest.findIndex((step) => step.id === lastId) + 1
  return (
    <StepForm
      title={newStep.label}
      action="Add step"
      draft={draft ?? newStep.blank(id, scope)}
      scope={scope}
      onDraft={setDraft}
      onDone={(holder) => onChange({ ...procedure, steps: wrapped(procedure.steps, holder, slot, count) })}
      onClose={onClose}
    >
      {rest.length > 1 && (
        <SelectField
          label={`It holds the steps from ${numberOfStep(procedure.steps, first.id)} to`}
          options={stepOptions(procedure.steps, rest)}
          value={lastId}
          onChange={setLastId}
        />
      )}
    </StepForm>
  )
}
