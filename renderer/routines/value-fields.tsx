import { type ReactNode, useState } from 'react'
import type { Parameter, ParameterValues } from '#shared/routines'
import { useQuery } from '../engine/use-query.ts'
import { Field } from '../ui/field.tsx'

const HINTS: Record<Parameter['type'], string> = {
  text: '',
  number: 'A number.',
  date: 'A date, or words such as “first day of last month”.',
  file: 'The file’s full path.',
}

interface ValueFieldsProps {
  parameters: Parameter[]
  /** Only those that were typed. A parameter that is left out takes its default. */
  values: ParameterValues
  onChange: (values: ParameterValues) => void
  /** The fields come filled in, so one that is cleared is meant to be empty. */
  keepsEmpty?: boolean
}

export function ValueFields({ parameters, values, onChange, keepsEmpty }: ValueFieldsProps): ReactNode {
  const previews = useQuery('routines.previewValues', { parameters, values }).data
  const [typingIn, setTypingIn] = useState<string | null>(null)
  // The command line takes a name in any letter case.
  const nameOf = (given: string): string =>
    parameters.find(({ name }) => name.toLowerCase() === given.toLowerCase())?.name ?? given
  const typed = new Map(Object.entries(values).map(([given, value]) => [nameOf(given), value]))

  function type(name: string, value: string): void {
    const { [name]: _, ...others } = Object.fromEntries(typed)
    onChange(value === '' && !keepsEmpty ? others : { ...others, [name]: value })
  }

  return parameters.map((parameter) => {
    const { name } = parameter
    const preview = previews?.find((each) => each.name === name)
    const isDate = parameter.type === 'date'
    return (
      <Field
        key={name}
        stacked
        label={name}
        hint={isDate && preview?.value ? `Today, that comes to ${preview.value}.` : HINTS[parameter.type]}
        error={typed.has(name) && typingIn !== name ? preview?.problem : null}
      >
        {(control) => (
          <input
            {...control}
            required={parameter.default === null}
            inputMode={parameter.type === 'number' ? 'decimal' : undefined}
            placeholder={typed.has(name) ? undefined : (parameter.default ?? 'Required')}
            value={typed.get(name) ?? ''}
            onChange={(event) => type(name, event.target.value)}
            onFocus={() => setTypingIn(name)}
            onBlur={() => setTypingIn(null)}
          />
        )}
      </Field>
    )
  })
}
