import type { ReactNode } from 'react'
import { ValueControl } from '#renderer/features/inputs/value-control.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import type { Parameter, ParameterValues } from '#shared/model/routines'

interface FixedValuesProps {
  parameters: Parameter[]
  /** Where an input that is left empty gets its value. */
  source: 'call' | 'file'
  values: ParameterValues
  onChange: (values: ParameterValues) => void
}

/** For inputs that a call or a row can give, so that none has to be filled in. */
export function FixedValues({ parameters, source, values, onChange }: FixedValuesProps): ReactNode {
  return parameters.map((parameter) => {
    const { [parameter.name]: value = '', ...others } = values
    const isNeeded = source === 'call' && parameter.type === 'file'
    const hint = isNeeded ? 'A call cannot name a file.' : 'Fill it in only if it is always the same.'
    return (
      <Field key={parameter.name} stacked label={parameter.name} hint={hint}>
        {(control) => (
          <ValueControl
            {...control}
            parameter={parameter}
            placeholder={isNeeded ? 'The file’s full path' : `From the ${source}`}
            value={value}
            onChange={(typed) => onChange(typed === '' ? others : { ...others, [parameter.name]: typed })}
          />
        )}
      </Field>
    )
  })
}
