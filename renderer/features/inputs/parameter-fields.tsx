import type { ReactNode } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import type { Parameter } from '#shared/model/routines'
import { ValueControl } from './value-control.tsx'

export const TYPE_LABELS: Record<Parameter['type'], string> = {
  text: 'Text',
  number: 'Number',
  date: 'Date',
  file: 'File',
}

/** A name as it is typed. It cannot hold a space. */
export const asName = (typed: string): string => typed.replaceAll(' ', '_')

interface ParameterFieldsProps {
  parameter: Parameter
  onChange: (parameter: Parameter) => void
}

interface FormatFieldProps {
  format: string | undefined
  /** What holds while it is empty. */
  placeholder: string
  onChange: (format: string | undefined) => void
}

export function FormatField({ format, placeholder, onChange }: FormatFieldProps): ReactNode {
  return (
    <TextField
      label="How the site writes a date"
      hint="dd is the day, MM the month and yyyy the year, as in dd.MM.yyyy."
      placeholder={placeholder}
      value={format ?? ''}
      onChange={(typed) => onChange(typed || undefined)}
    />
  )
}

function DefaultField({ parameter, onChange }: ParameterFieldsProps): ReactNode {
  const [preview] =
    useQuery('routines.previewValues', { parameters: [{ ...parameter, name: 'default' }], values: {} }).data ?? []
  const isDate = parameter.type === 'date'
  const comesTo = isDate && preview?.value && `Today, that comes to ${preview.value}.`
  return (
    <Field stacked label="Default" hint={parameter.default && (preview?.problem ?? comesTo)}>
      {(control) => (
        <ValueControl
          {...control}
          parameter={parameter}
          placeholder={isDate ? 'Such as first day of last month' : undefined}
          value={parameter.default ?? ''}
          onChange={(typed) => onChange({ ...parameter, default: typed })}
        />
      )}
    </Field>
  )
}

export function ParameterFields({ parameter, onChange }: ParameterFieldsProps): ReactNode {
  return (
    <>
      <TextField
        label="Name"
        placeholder="Such as customer"
        value={parameter.name}
        onChange={(name) => onChange({ ...parameter, name: asName(name) })}
      />
      <Field stacked label="Type">
        {(control) => (
          <Choice
            {...control}
            value={parameter.type}
            labels={TYPE_LABELS}
            onChange={(type) =>
              onChange({
                ...parameter,
                type,
                format: undefined,
                secret: type === 'text' ? parameter.secret : undefined,
              })
            }
          />
        )}
      </Field>
      {parameter.type === 'date' && (
        <FormatField
          format={parameter.format}
          placeholder="yyyy-MM-dd"
          onChange={(format) => onChange({ ...parameter, format })}
        />
      )}
      {parameter.type === 'text' && (
        <Checkbox
          label="Secret"
          hint="Its values are never shown, and are stored only encrypted."
          checked={parameter.secret ?? false}
          onChange={(isSecret) => onChange({ ...parameter, secret: isSecret })}
        />
      )}
      {parameter.default !== null && <DefaultField parameter={parameter} onChange={onChange} />}
      <Checkbox
        label="It has no default, and must be given for each run"
        checked={parameter.default === null}
        onChange={(isRequired) => onChange({ ...parameter, default: isRequired ? null : '' })}
      />
    </>
  )
}
