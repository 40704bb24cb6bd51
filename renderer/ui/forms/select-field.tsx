import type { ReactNode } from 'react'
import { Field } from './field.tsx'

interface SelectFieldProps {
  label: string
  hint?: ReactNode
  options: { value: string; label: string }[]
  value: string
  onChange: (value: string) => void
}

/** A dialog's field for one choice from a list. */
export function SelectField({ label, hint, options, value, onChange }: SelectFieldProps): ReactNode {
  return (
    <Field stacked label={label} hint={hint}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.target.value)}>
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  )
}
