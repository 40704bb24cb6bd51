import { type ComponentProps, type ReactNode, useState } from 'react'
import { templatedText } from '../templated.tsx'
import styles from './fields.module.css'
import { asColumn, fieldsOfKnown, type KnownValue, mayHaveColumns, parseReference, referenceTo } from './scope.ts'

interface ValueSelectProps extends Pick<ComponentProps<'select'>, 'id' | 'aria-label'> {
  among: KnownValue[]
  /** Choices that are no value, by their keys. */
  others?: Record<string, string>
  /** A reference such as `{{item.Stock}}`, or one of those keys. */
  value: string
  onChange: (value: string) => void
}

/** Chooses one of the known values, or a column of one. A column that is not known yet is typed. */
export function ValueSelect({ among, others = {}, value, onChange, ...rest }: ValueSelectProps): ReactNode {
  // What has been typed may be a known column for a moment, and its box must then stay.
  const [isTyping, setTyping] = useState(false)
  const options = new Map([
    ...among.flatMap((known): [string, string][] => [
      [referenceTo(known.name), known.name],
      ...fieldsOfKnown(known).map((column): [string, string] => [
        referenceTo(known.name, column),
        `${column} of ${known.name}`,
      ]),
      ...(mayHaveColumns(known)
        ? [[referenceTo(known.name, ''), `Name a column of ${known.name}…`] as [string, string]]
        : []),
    ]),
    ...Object.entries(others),
  ])
  const reference = parseReference(value)
  const typed = isTyping || reference?.column === '' ? reference : undefined
  const chosen = typed ? referenceTo(typed.name, '') : value
  // An imported routine may have any text here, and a value may have lost the step that gave it.
  if (!options.has(chosen)) options.set(chosen, templatedText(chosen) || 'Choose…')

  function choose(next: string, isTyped: boolean): void {
    setTyping(isTyped)
    onChange(next)
  }

  return (
    <div className={styles.value}>
      <select {...rest} value={chosen} onChange={(event) => choose(event.target.value, false)}>
        {[...options].map(([key, words]) => (
          <option key={key} value={key}>
            {words}
          </option>
        ))}
      </select>
      {typed && (
        <input
          aria-label={`Column of ${typed.name}`}
          placeholder="Its heading"
          value={typed.column}
          onChange={(event) => choose(referenceTo(typed.name, asColumn(event.target.value)), true)}
        />
      )}
    </div>
  )
}
