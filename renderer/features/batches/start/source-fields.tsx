import type { ReactNode } from 'react'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import { type BatchPreview, type BatchSource, Encoding, ENCODINGS } from '#shared/model/batches'
import type { Parameter } from '#shared/model/routines'
import styles from '../batch.module.css'

/** No heading is empty, or only spaces. */
const UNDECIDED = ''
const SAME = ' '

/** How the person wants the file read. */
export type ReadOptions = Pick<BatchSource, 'sheet' | 'encoding' | 'columns' | 'dateOrders' | 'values' | 'allowsEmpty'>

export const AS_DETECTED: ReadOptions = { columns: {}, dateOrders: {}, values: {}, allowsEmpty: false }

interface SourceFieldsProps {
  preview: BatchPreview
  reading: ReadOptions
  onChange: (reading: ReadOptions) => void
}

function SourceField({
  parameter,
  preview,
  reading,
  onChange,
}: SourceFieldsProps & { parameter: Parameter }): ReactNode {
  const { name } = parameter
  const isSame = reading.columns[name] === null
  const { [name]: order, ...otherOrders } = reading.dateOrders
  const { [name]: value = '', ...otherValues } = reading.values

  function choose(choice: string): void {
    const columns = { ...reading.columns, [name]: choice === SAME ? null : choice }
    onChange({ ...reading, columns, dateOrders: otherOrders, values: otherValues })
  }

  function type(text: string): void {
    onChange({ ...reading, values: text === '' ? otherValues : { ...otherValues, [name]: text } })
  }

  return (
    <div className={styles.source}>
      <Field stacked label={name}>
        {(control) => (
          <select
            {...control}
            value={isSame ? SAME : (preview.columns[name] ?? UNDECIDED)}
            onChange={(event) => choose(event.target.value)}
          >
            <option value={UNDECIDED} disabled>
              Choose a column
            </option>
            {preview.headings.map((heading) => (
              <option key={heading} value={heading}>
                Column “{heading}”
              </option>
            ))}
            <option value={SAME}>The same in every row</option>
          </select>
        )}
      </Field>
      {order && (
        <Field stacked label={`Dates in “${preview.columns[name]}”`}>
          {(control) => (
            <Choice
              {...control}
              value={order}
              labels={{ dmy: 'Day first', mdy: 'Month first' }}
              onChange={(chosen) => onChange({ ...reading, dateOrders: { ...otherOrders, [name]: chosen } })}
            />
          )}
        </Field>
      )}
      {isSame && (
        <input
          aria-label={`Value of ${name}`}
          placeholder={parameter.default ?? 'Required'}
          value={value}
          onChange={(event) => type(event.target.value)}
        />
      )}
    </div>
  )
}

/** The sheet or the encoding, and where each input gets its values from. */
export function SourceFields({ parameters, ...props }: SourceFieldsProps & { parameters: Parameter[] }): ReactNode {
  const { sheet, sheets, text } = props.preview
  return (
    <>
      {sheets.length > 1 && (
        <Field stacked label="Sheet">
          {(control) => (
            <select
              {...control}
              value={sheet ?? ''}
              onChange={(event) => props.onChange({ ...AS_DETECTED, sheet: event.target.value })}
            >
              {sheets.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      {text && !text.isGuess && (
        <Field stacked label="How its letters are stored">
          {(control) => (
            <select
              {...control}
              value={text.encoding}
              onChange={(event) => props.onChange({ ...props.reading, encoding: Encoding.parse(event.target.value) })}
            >
              {text.choices.map(({ encoding, sample }) => (
                <option key={encoding} value={encoding}>
                  {ENCODINGS[encoding]}: {sample}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      {parameters.map((parameter) => (
        <SourceField key={parameter.name} parameter={parameter} {...props} />
      ))}
    </>
  )
}
