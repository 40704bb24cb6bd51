import { type ReactNode, useState } from 'react'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import type { Action } from '#shared/model/actions'
import { type Description, nounOf } from '#shared/model/descriptions'
import type { ActionStep } from '#shared/model/steps/action'

export const MAX_WAIT_SECONDS = 300

/** The one text of each action that has one. */
const TEXTS: Partial<Record<string, { key: string; label: string; hint?: string; rows?: number }>> = {
  type: { key: 'text', label: 'Text', rows: 2 },
  select: { key: 'option', label: 'Option' },
  navigate: { key: 'url', label: 'Address' },
  press: { key: 'key', label: 'Key', hint: 'Such as Enter, Escape or Control+S.' },
  wait: { key: 'text', label: 'Until the page shows', hint: 'Leave it empty to wait for a fixed time.' },
  dialog: { key: 'text', label: 'Answer', hint: 'Only for a dialog that asks for text.' },
}

interface Editing<Value> {
  value: Value
  onChange: (value: Value) => void
}

function ActionText({ value: action, onChange }: Editing<Action>): ReactNode {
  const field = TEXTS[action.type]
  if (!field) return null
  const { key, ...words } = field
  const text = action[key]
  // Typing nothing empties a field. Elsewhere, an empty text is none.
  const empty = action.type === 'type' ? '' : undefined
  return (
    <TextField
      {...words}
      value={typeof text === 'string' ? text : ''}
      onChange={(typed) => onChange({ ...action, [key]: typed || empty })}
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

function TargetFields({ value: target, onChange }: Editing<Description>): ReactNode {
  return (
    <>
      <TextField
        label={`Name of the ${nounOf(target)}`}
        hint="As the page shows it."
        value={target.name}
        onChange={(name) => onChange({ ...target, name })}
      />
      {target.row && (
        <TextField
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

export function ActionFields({ value: step, onChange }: Editing<ActionStep>): ReactNode {
  const [record] = useState(step.writes)
  const editing = { value: step.action, onChange: (action: Action) => onChange({ ...step, action }) }
  return (
    <>
      <ActionText {...editing} />
      {step.action.type === 'wait' && <Seconds {...editing} />}
      {step.target && (
        <>
          <TargetFields value={step.target} onChange={(target) => onChange({ ...step, target })} />
          <Checkbox
            label="Skip this step if that is not there"
            hint="For what shows only sometimes, such as a cookie notice."
            checked={step.optional ?? false}
            onChange={(optional) => onChange({ ...step, optional: optional || undefined })}
          />
        </>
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
