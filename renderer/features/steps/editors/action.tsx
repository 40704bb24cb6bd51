import {
  ArrowUpDown,
  CalendarDays,
  Clock,
  FileDown,
  FileUp,
  Globe,
  Keyboard,
  ListChecks,
  type LucideIcon,
  MousePointerClick,
  TextCursorInput,
} from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { StepChanges } from '#renderer/features/changes/taught-changes.tsx'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import type { Action } from '#shared/model/actions'
import { type Description, nounOf } from '#shared/model/descriptions'
import { type ActionStep, addedBy } from '#shared/model/steps/action'
import { FileField } from '../fields/file-field.tsx'
import type { Scope } from '../fields/scope.ts'
import { TemplateField } from '../fields/template-field.tsx'
import type { FieldsProps, NewStep, NoteProps, StepEditor } from './editor.ts'

const MAX_WAIT_SECONDS = 300

const ICONS: Partial<Record<string, LucideIcon>> = {
  type: TextCursorInput,
  edit: TextCursorInput,
  select: ListChecks,
  choose: ListChecks,
  set_date: CalendarDays,
  press: Keyboard,
  navigate: Globe,
  upload: FileUp,
  save_pdf: FileDown,
  scroll: ArrowUpDown,
  wait: Clock,
}

/** The one text of each action that has one. */
const TEXTS: Partial<Record<string, { key: string; label: string; hint?: string; rows?: number }>> = {
  type: { key: 'text', label: 'Text', rows: 2 },
  edit: { key: 'text', label: 'New text', rows: 2 },
  select: { key: 'option', label: 'Option' },
  choose: { key: 'option', label: 'Suggestion', hint: 'Its whole name. One that only begins like it is never taken.' },
  set_date: { key: 'date', label: 'Date', hint: 'Such as 2031-03-09, tomorrow or last day of this month.' },
  navigate: { key: 'url', label: 'Address' },
  press: { key: 'key', label: 'Key', hint: 'Such as Enter, Escape or Control+S.' },
  wait: { key: 'text', label: 'Until the page shows', hint: 'Leave it empty to wait for a fixed time.' },
  dialog: { key: 'text', label: 'Answer', hint: 'Only for a dialog that asks for text.' },
}

interface Editing<Value> {
  value: Value
  scope: Scope
  onChange: (value: Value) => void
}

function ActionText({ value: action, scope, onChange }: Editing<Action>): ReactNode {
  const field = TEXTS[action.type]
  if (!field) return null
  const { key, ...words } = field
  const text = action[key]
  // Typing nothing empties a field. Elsewhere, an empty text is none.
  const empty = action.type === 'type' || action.type === 'edit' ? '' : undefined
  return (
    <TemplateField
      scope={scope}
      {...words}
      value={typeof text === 'string' ? text : ''}
      onChange={(typed) => onChange({ ...action, [key]: typed || empty })}
    />
  )
}

function OldText({ value: action, scope, onChange }: Editing<Action>): ReactNode {
  return (
    <TemplateField
      scope={scope}
      label="Text to replace"
      hint="The field must hold it exactly once. Leave it empty to add at the end."
      rows={2}
      value={typeof action.old === 'string' ? action.old : ''}
      onChange={(old) => onChange({ ...action, old: old || undefined })}
    />
  )
}

function Seconds({ value: action, onChange }: Editing<Action>): ReactNode {
  return (
    <Field stacked label={action.text ? 'Seconds, at most' : 'Seconds'}>
      {(control) => (
        <input
          {...control}
          type="number"
          min={0}
          max={MAX_WAIT_SECONDS}
          defaultValue={typeof action.ms === 'number' ? action.ms / 1000 : ''}
          onChange={({ target }) => onChange({ ...action, ms: target.valueAsNumber * 1000 || undefined })}
        />
      )}
    </Field>
  )
}

function UploadedFiles({ value: action, scope, onChange }: Editing<Action>): ReactNode {
  const files = [action.files].flat().map(String)
  return files.map((file, index) => (
    <FileField
      key={index}
      label={files.length > 1 ? `File ${index + 1}` : 'File'}
      scope={scope}
      value={file}
      onChange={(chosen = file) => onChange({ ...action, files: files.with(index, chosen) })}
    />
  ))
}

function TargetFields({ value: target, scope, onChange }: Editing<Description>): ReactNode {
  return (
    <>
      <TemplateField
        scope={scope}
        label={`Name of the ${nounOf(target)}`}
        hint="As the page shows it."
        value={target.name}
        onChange={(name) => onChange({ ...target, name })}
      />
      {target.row && (
        <TemplateField
          scope={scope}
          label="In the row for"
          hint="A text that only this row holds."
          value={target.row[0] ?? ''}
          // The other texts were those of the old row.
          onChange={(key) => onChange({ ...target, row: [key] })}
        />
      )}
    </>
  )
}

function Fields({ step, scope, onChange }: FieldsProps<ActionStep>): ReactNode {
  const [record] = useState(step.writes)
  const [hasDownloaded] = useState(step.expects.download)
  const editing = { value: step.action, scope, onChange: (action: Action) => onChange({ ...step, action }) }
  return (
    <>
      {step.action.type === 'edit' && <OldText {...editing} />}
      <ActionText {...editing} />
      {step.action.type === 'wait' && <Seconds {...editing} />}
      {step.action.type === 'upload' && <UploadedFiles {...editing} />}
      {step.target && (
        <>
          <TargetFields scope={scope} value={step.target} onChange={(target) => onChange({ ...step, target })} />
          <Checkbox
            label="Skip this step if that is not there"
            hint="For what shows only sometimes, such as a cookie notice."
            checked={step.optional ?? false}
            onChange={(optional) => onChange({ ...step, optional: optional || undefined })}
          />
        </>
      )}
      {hasDownloaded && (
        <Checkbox
          label="Stop if it downloads nothing"
          hint="Turn it off for a page that shows a PDF only sometimes."
          checked={step.expects.download ?? false}
          onChange={(must) => onChange({ ...step, expects: { ...step.expects, download: must || undefined } })}
        />
      )}
      <Checkbox
        label="Ask me before this step"
        hint="Every time, also for a change that it was taught."
        checked={step.action.consequential === true}
        onChange={(isMarked) => editing.onChange({ ...step.action, consequential: isMarked || undefined })}
      />
      {record && record.length > 0 && (
        <Checkbox
          label="Forget the changes that it was taught"
          hint="For when the site saves in another way now. It then asks the first time, and remembers."
          checked={!step.writes}
          onChange={(forgets) => onChange({ ...step, writes: forgets ? undefined : record })}
        />
      )}
    </>
  )
}

function whatActionLacks({ type, url, key, option, date, text, ms }: Action): string | false {
  if (type === 'navigate') return !url && 'Enter the address to open.'
  if (type === 'press') return !key && 'Name the key to press.'
  if (type === 'set_date') return !date && 'Enter the date to pick.'
  if (type === 'select' || type === 'choose') return option === undefined && 'Enter the option to choose.'
  if (type !== 'wait') return false
  if (typeof ms !== 'number') return !text && 'Enter a text to wait for, or a number of seconds.'
  return (ms < 0 || ms > MAX_WAIT_SECONDS * 1000) && `A step can wait for up to ${MAX_WAIT_SECONDS} seconds.`
}

function Note({ step, parent, learned }: NoteProps<ActionStep>): ReactNode {
  if (parent?.kind === 'sign_in') return null
  const approved = learned.flatMap(({ routine, write }) => (routine?.stepId === step.id && write ? write : []))
  return <StepChanges step={step} writes={step.writes ?? (approved.length > 0 ? approved : undefined)} />
}

/** The texts by which a target is found that might differ from run to run. */
export function textsOfTarget(target: Description | undefined): unknown[] {
  return [target?.row?.[0], target?.role === 'link' && target.name]
}

function newAction(label: string, action: Action, hint?: string): NewStep<ActionStep> {
  return { key: action.type, label, hint, blank: (id) => ({ id, kind: 'action', action, expects: {} }) }
}

export const actionEditor: StepEditor<ActionStep> = {
  icon: ({ action }) => ICONS[action.type] ?? MousePointerClick,
  // Only these can be made without a page to point at.
  newSteps: [
    newAction('Open an address', { type: 'navigate', url: '' }),
    newAction('Press a key', { type: 'press', key: '' }),
    newAction('Save the page as a PDF', { type: 'save_pdf' }, 'As it would print. It becomes the last download.'),
    newAction('Wait', { type: 'wait' }, 'Seldom needed: each step waits for its own result.'),
  ],
  Fields,
  whatIsMissing: ({ target, action }) => (target?.row?.[0]?.trim() === '' ? 'Say which row.' : whatActionLacks(action)),
  Note,
  texts: ({ action, target }) => [
    action.type === 'edit' ? addedBy(action) : action.text,
    action.old,
    action.option,
    action.date,
    action.url,
    ...textsOfTarget(target),
  ],
}
