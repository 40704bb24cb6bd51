import type { ReactNode } from 'react'
import { findNamed } from '#shared/text/names'
import { Field } from './field.tsx'

interface NameFieldProps {
  label: string
  /** What it means to choose none. */
  none: string
  among: { name: string; formerNames?: string[] }[]
  value: string | null
  onChange: (name: string | null) => void
}

/** Chooses an account or an environment. With nothing to choose from, it is not there. */
export function NameField({ label, none, among, value: given, onChange }: NameFieldProps): ReactNode {
  const value = given && (findNamed(among, given)?.name ?? given)
  // The chosen one may have been deleted since, and must not pass for none.
  const names = new Set([...among.map(({ name }) => name), ...(value ? [value] : [])])
  if (names.size === 0) return null
  return (
    <Field stacked label={label}>
      {(control) => (
        <select {...control} value={value ?? ''} onChange={(event) => onChange(event.target.value || null)}>
          <option value="">{none}</option>
          {[...names].map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  )
}
