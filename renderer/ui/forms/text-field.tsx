import type { ChangeEvent, ReactNode } from 'react'
import { Field } from './field.tsx'

export interface TextFieldProps {
  label: string
  hint?: ReactNode
  placeholder?: string
  /** For text that may have several lines. */
  rows?: number
  value: string
  onChange: (value: string) => void
}

/** A dialog's field for plain text. */
export function TextField({ label, hint, rows, onChange, ...rest }: TextFieldProps): ReactNode {
  const change = (event: ChangeEvent<{ value: string }>): void => onChange(event.target.value)
  return (
    <Field stacked label={label} hint={hint}>
      {(control) =>
        rows ? (
          <textarea {...control} {...rest} rows={rows} onChange={change} />
        ) : (
          <input {...control} {...rest} onChange={change} />
        )
      }
    </Field>
  )
}
