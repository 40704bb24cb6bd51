import type { ReactNode } from 'react'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { templatedText } from '../templated.tsx'
import { referenceTo, type Scope } from './scope.ts'

interface FileFieldProps {
  label: string
  scope: Scope
  /** Whether the step can take the last download, which it does when it names no file. */
  takesLastDownload?: boolean
  value: string | undefined
  onChange: (file: string | undefined) => void
}

/** Chooses among the file inputs and the downloads that earlier steps have kept. It is left out where there is no choice. */
export function FileField({ label, scope, takesLastDownload, value = '', onChange }: FileFieldProps): ReactNode {
  const files = scope.values.filter(({ type }) => type === 'file')
  const options = new Map(files.map(({ name }) => [referenceTo(name), name]))
  if (value && !options.has(value)) options.set(value, templatedText(value))
  if (options.size === 0) return null
  return (
    <SelectField
      label={label}
      options={[
        ...(takesLastDownload ? [{ value: '', label: 'The last download' }] : []),
        ...Array.from(options, ([reference, name]) => ({ value: reference, label: name })),
      ]}
      value={value}
      onChange={(file) => onChange(file || undefined)}
    />
  )
}
