import { type ReactNode, useState } from 'react'
import { SCROLLS } from '#renderer/ui/layout/scrolls.ts'
import type { Column } from '#shared/model/readings'
import { foldName } from '#shared/text/names'
import styles from './columns-field.module.css'

/** A column that can be kept, with its text in each row, if the rows are known. */
export interface OfferedColumn {
  column: Column
  cells: string[]
}

const MOST_SHOWN = 50

export const keyOfColumn = ({ from, part }: Column): string => JSON.stringify([from, part])

export function whatColumnsLack(columns: Column[] | undefined): string | false {
  const names = columns?.map(({ as }) => foldName(as.trim())) ?? []
  if (columns?.length === 0) return 'Keep at least one column.'
  if (names.includes('')) return 'Name each column that you keep.'
  const repeated = columns?.find((_, index) => names.indexOf(names[index] ?? '') < index)
  return repeated !== undefined && `Two columns are named “${repeated.as}”.`
}

interface ColumnsFieldProps {
  offered: OfferedColumn[]
  columns: Column[]
  onChange: (columns: Column[]) => void
}

/** The rows as a sheet, in whose headings the columns are named and dropped. */
export function ColumnsField({ offered, columns, onChange }: ColumnsFieldProps): ReactNode {
  const kept = new Map(columns.map((column) => [keyOfColumn(column), column]))
  // One that is dropped keeps the name that it was given, in case it is taken back.
  const [dropped, setDropped] = useState(new Map<string, Column>())
  const all = offered.map(({ column, cells }) => {
    const key = keyOfColumn(column)
    return {
      key,
      cells,
      heading: column.as,
      isKept: kept.has(key),
      column: kept.get(key) ?? dropped.get(key) ?? column,
    }
  })

  function change(key: string, column: Column, isKept: boolean): void {
    if (!isKept) setDropped(new Map(dropped).set(key, column))
    onChange(all.flatMap((each) => (each.key === key ? isKept && column : each.isKept && each.column) || []))
  }

  return (
    <div className={styles.sheet} {...SCROLLS}>
      <table aria-label="Columns">
        <thead>
          <tr>
            {all.map(({ key, column, heading, isKept }) => (
              <th key={key} data-kept={isKept}>
                <span>
                  <input
                    type="checkbox"
                    aria-label={`Keep the column ${heading}`}
                    checked={isKept}
                    onChange={(event) => change(key, column, event.target.checked)}
                  />
                  <input
                    aria-label={`Name of the column ${heading}`}
                    size={Math.max(4, column.as.length)}
                    disabled={!isKept}
                    value={column.as}
                    onChange={(event) => change(key, { ...column, as: event.target.value.replace(/[{}|]/g, '') }, true)}
                  />
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {all[0]?.cells.slice(0, MOST_SHOWN).map((_, row) => (
            <tr key={row}>
              {all.map(({ key, cells, isKept }) => (
                <td key={key} data-kept={isKept} title={cells[row]}>
                  {cells[row]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
