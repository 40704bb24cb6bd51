import type { ReactNode } from 'react'
import { findNamed } from '#shared/text/names'
import { SelectField } from './select-field.tsx'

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
  const options = [{ value: '', label: none }, ...[...names].map((name) => ({ value: name, label: name }))]
  return <SelectField label={label} options={options} value={value ?? ''} onChange={(name) => onChange(name || null)} />
}
