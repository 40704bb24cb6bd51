import type { ReactNode } from 'react'
import { formatAmount, formatOrigins } from '#renderer/ui/format.ts'
import type { ImportRow } from '#shared/model/accounts'
import { problemOfName } from '../account-draft.ts'
import styles from './import.module.css'

/** The name that each chosen row is to get, by its number. */
export type NamesByRow = ReadonlyMap<number, string>

interface ImportTableProps {
  /** All that match the search, on any page. */
  found: ImportRow[]
  shown: ImportRow[]
  chosen: NamesByRow
  onChange: (chosen: NamesByRow) => void
}

export function ImportTable({ found, shown, chosen, onChange }: ImportTableProps): ReactNode {
  const usable = found.filter((row) => !row.problem)
  const count = usable.filter(({ row }) => chosen.has(row)).length
  const all = `Choose all ${formatAmount(usable.length, 'row')}`

  function choose(rows: ImportRow[], wanted: boolean): void {
    const next = new Map(chosen)
    for (const { row, name } of rows) {
      if (wanted) next.set(row, chosen.get(row) ?? name)
      else next.delete(row)
    }
    onChange(next)
  }

  return (
    <table className={styles.table}>
      <thead>
        <tr>
          <th>
            <input
              ref={(box) => {
                if (box) box.indeterminate = count > 0 && count < usable.length
              }}
              type="checkbox"
              aria-label={all}
              title={all}
              disabled={usable.length === 0}
              checked={count > 0 && count === usable.length}
              onChange={(event) => choose(usable, event.target.checked)}
            />
          </th>
          <th>Row</th>
          <th>Name</th>
          <th>Site</th>
          <th>Username</th>
          <th>Note</th>
        </tr>
      </thead>
      <tbody>
        {shown.map((item) => {
          const { row, origins, username, hasTotp, remarks = [] } = item
          const note = [...(hasTotp ? ['With one-time codes.'] : []), ...remarks].join(' ')
          const name = chosen.get(row)
          const problem = name === undefined ? item.problem : problemOfName(name)
          return (
            <tr key={row} data-usable={!item.problem}>
              <td>
                <input
                  id={`import-${row}`}
                  type="checkbox"
                  aria-label={`Row ${row}: ${item.name}`}
                  disabled={item.problem !== null}
                  checked={name !== undefined}
                  onChange={(event) => choose([item], event.target.checked)}
                />
              </td>
              <td className={styles.faint}>{row}</td>
              <td dir="auto" title={item.name}>
                {name === undefined ? (
                  <label htmlFor={`import-${row}`}>{item.name}</label>
                ) : (
                  <input
                    aria-label={`Name for row ${row}`}
                    aria-invalid={Boolean(problem)}
                    value={name}
                    onChange={(event) => onChange(new Map(chosen).set(row, event.target.value))}
                  />
                )}
              </td>
              <td title={origins.join('\n')}>{formatOrigins(origins)}</td>
              <td title={username}>{username}</td>
              <td className={problem ? styles.problem : styles.faint} title={problem ?? note}>
                {problem ?? note}
              </td>
            </tr>
          )
        })}
      </tbody>
    </table>
  )
}
