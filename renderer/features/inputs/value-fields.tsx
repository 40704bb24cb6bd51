import { TriangleAlert } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import type { Parameter, ParameterValues } from '#shared/model/routines'
import { lostAmong, shownValues } from './shown-values.ts'
import { isKept, ValueControl } from './value-control.tsx'

const HINTS: Record<Parameter['type'], string> = {
  text: '',
  number: 'A number.',
  date: 'A date, or words such as “first day of last month”.',
  file: 'The file’s full path.',
}

interface ValueFieldsProps {
  parameters: Parameter[]
  /** An input that is left out shows its default. Send `checkedValues` of them. */
  values: ParameterValues
  onChange: (values: ParameterValues) => void
}

export function ValueFields({ parameters, values, onChange }: ValueFieldsProps): ReactNode {
  const shown = new Map(Object.entries(shownValues(parameters, values)))
  const previews = useQuery('routines.previewValues', { parameters, values }).data
  const [typingIn, setTypingIn] = useState<string | null>(null)

  function type({ name, default: preset }: Parameter, value: string): void {
    const { [name]: _, ...others } = Object.fromEntries(shown)
    onChange(value === '' && preset === null ? others : { ...others, [name]: value })
  }

  return parameters.map((parameter) => {
    const { name } = parameter
    const value = shown.get(name)
    const preview = previews?.find((each) => each.name === name)
    const day = parameter.type === 'date' && preview?.value && `Today, that comes to ${preview.value}.`
    const hint =
      day || (value === '' && parameter.type === 'text' ? 'It runs with this left empty.' : HINTS[parameter.type])
    return (
      <Field
        key={name}
        stacked
        label={name}
        hint={hint}
        error={value !== undefined && typingIn !== name ? preview?.problem : null}
      >
        {(control) => (
          <ValueControl
            {...control}
            parameter={parameter}
            required={parameter.default === null}
            placeholder={value === undefined ? 'Required' : undefined}
            value={value ?? ''}
            onChange={(typed) => type(parameter, typed)}
            onFocus={() => setTypingIn(name)}
            onBlur={() => setTypingIn(null)}
          />
        )}
      </Field>
    )
  })
}

/** For the values of a schedule or an earlier run whose inputs are gone. */
export function LostValues({ parameters, values }: Omit<ValueFieldsProps, 'onChange'>): ReactNode {
  return lostAmong(parameters, values).map((name) => (
    <Callout key={name} tone="waiting" icon={TriangleAlert} title={`The routine has no input “${name}” any more`}>
      <small>Its value{isKept(values[name] ?? '') ? '' : `, “${values[name]}”,`} is left out.</small>
    </Callout>
  ))
}
