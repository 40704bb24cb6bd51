import { CircleDot } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { FormDialog, type FormDialogProps } from '#renderer/ui/dialogs/form-dialog.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { added, type Slot, slotOf, wrapped } from '#shared/model/slots'
import { numberOfStep, Step } from '#shared/model/steps'
import type { NewStep } from '../editors/editor.ts'
import { editorOf, NEW_STEPS } from '../editors/registry.ts'
import { type Scope, scopeAt, scopeAtSlot, useTablesRead } from '../fields/scope.ts'
import { type Editing, type EditingDialog, routineIdOf, stepOptions, withEdited } from './edits.ts'
import { ShowDialog } from './show-dialogs.tsx'

/** What "Name a column" leaves until its heading is typed: `{{item.}}`. */
const UNNAMED_COLUMN = /\{\{([^{}.]+)\. *\}\}/

interface StepFormProps {
  title: string
  action: string
  draft: Step
  scope: Scope
  onDraft: (draft: Step) => void
  onDone: (step: Step) => unknown
  onClose: () => void
  aside?: FormDialogProps['aside']
  /** Fields above the step's own. */
  children?: ReactNode
  /** What follows them. */
  below?: (draft: Step) => ReactNode
}

function StepForm({ draft, scope, onDraft, onDone, children, below, ...dialog }: StepFormProps): ReactNode {
  const editor = editorOf(draft)

  function submit(): unknown {
    const unnamed = UNNAMED_COLUMN.exec(JSON.stringify(draft))?.[1]
    const missing = unnamed ? `Enter the heading of the column of ${unnamed}.` : editor.whatIsMissing?.(draft)
    if (missing) throw new Error(missing)
    return onDone(checked(Step, draft))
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
      {below?.(draft)}
      <TextField
        label="Name of the step"
        placeholder="Optional"
        value={draft.name ?? ''}
        onChange={(name) => onDraft({ ...draft, name: name || undefined })}
      />
    </FormDialog>
  )
}

export function EditStepDialog({ step, ...editing }: EditingDialog & { step: Step }): ReactNode {
  const { procedure, onChange, onClose } = editing
  const routineId = routineIdOf(editing)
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

function useScopeAt(editing: Editing, slot: Slot): Scope {
  const routineId = routineIdOf(editing)
  return scopeAtSlot(editing.procedure, slot, routineId, useTablesRead(routineId))
}

interface NewStepFormProps extends Pick<
  StepFormProps,
  'title' | 'scope' | 'onDone' | 'onClose' | 'aside' | 'children' | 'below'
> {
  /** The key of the kind of new step. Without it, the form offers them all. */
  kind?: string
}

export function NewStepForm({ kind, children, ...form }: NewStepFormProps): ReactNode {
  const { scope } = form
  const [id] = useState(() => crypto.randomUUID())
  const offered = NEW_STEPS.filter((each) => each.key === kind || (each.isOffered?.(scope) ?? true))
  const [key, setKey] = useState(kind)
  const [draft, setDraft] = useState<Step>()
  const chosen = offered.find((each) => each.key === key) ?? offered[0]
  if (!chosen) return null

  function choose(next: string): void {
    setKey(next)
    setDraft(undefined)
  }

  return (
    <StepForm {...form} action="Add step" draft={draft ?? chosen.blank(id, scope)} onDraft={setDraft}>
      {children}
      {!kind && (
        <SelectField
          label="Kind of step"
          hint={chosen.hint}
          options={offered.map((each) => ({ value: each.key, label: each.label }))}
          value={chosen.key}
          onChange={choose}
        />
      )}
    </StepForm>
  )
}

export function AddStepDialog({
  title,
  slot,
  kind,
  ...editing
}: EditingDialog & Pick<NewStepFormProps, 'title' | 'kind'> & { slot: Slot }): ReactNode {
  const { procedure, onChange, onClose } = editing
  const scope = useScopeAt(editing, slot)
  const [isShowing, setShowing] = useState(false)
  if (isShowing) return <ShowDialog {...editing} title={title} place={() => ({ slot })} />
  return (
    <NewStepForm
      title={title}
      kind={kind}
      scope={scope}
      onDone={(step) => onChange({ ...procedure, steps: added(procedure.steps, step, slot) })}
      onClose={onClose}
      aside={kind ? undefined : { action: 'Show it on the site…', icon: CircleDot, onChoose: () => setShowing(true) }}
    />
  )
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
  const scope = useScopeAt(editing, slot)
  const [lastId, setLastId] = useState(first.id)
  const rest = siblings.slice(slot.index)
  const count = rest.findIndex((step) => step.id === lastId) + 1
  return (
    <NewStepForm
      title={newStep.label}
      kind={newStep.key}
      scope={scope}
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
    </NewStepForm>
  )
}
