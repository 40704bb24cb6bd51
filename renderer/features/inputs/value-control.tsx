import { type ComponentProps, type ReactNode, useState } from 'react'
import type { ControlProps } from '#renderer/ui/forms/field.tsx'
import type { Parameter } from '#shared/model/routines'
import { isSealed, REDACTED } from '#shared/secrets'

export const isKept = (value: string): boolean => isSealed(value) || value === REDACTED

interface ValueControlProps extends ControlProps, Pick<ComponentProps<'input'>, 'required' | 'placeholder'> {
  parameter: Parameter
  value: string
  onChange: (value: string) => void
  onFocus?: () => void
  onBlur?: () => void
}

/** The field for an input's value. A secret that is kept stays as it is until another is typed. */
export function ValueControl({ parameter, value, onChange, placeholder, ...rest }: ValueControlProps): ReactNode {
  const shared = {
    ...rest,
    value: isKept(value) ? '' : value,
    placeholder: isKept(value) ? 'Leave empty for the one that is kept' : placeholder,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  }
  // A field of one line would show the lines run together, and drop the breaks at the first key.
  const [hasLines] = useState(value.includes('\n'))
  if (parameter.secret) return <input {...shared} type="password" autoComplete="new-password" />
  if (hasLines) return <textarea {...shared} rows={3} />
  return <input {...shared} inputMode={parameter.type === 'number' ? 'decimal' : undefined} />
}
