import type { ReactNode } from 'react'
import { Field } from '#renderer/ui/forms/field.tsx'

interface SecretFieldProps {
  label: string
  hint: string
  /** Whether one is stored, which stays unless another is typed. */
  isSaved: boolean
  value: string
  onChange: (value: string) => void
}

export function SecretField({ label, hint, isSaved, value, onChange }: SecretFieldProps): ReactNode {
  return (
    <Field stacked label={label} hint={hint}>
      {(control) => (
        <input
          {...control}
          type="password"
          placeholder={isSaved ? 'Saved. Leave this empty to keep it.' : undefined}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  )
}
