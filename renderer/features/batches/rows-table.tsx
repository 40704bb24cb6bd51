import type { ReactNode } from 'react'
import { RunNotes } from '#renderer/features/run-status/run-notes.tsx'
import type { ListedRun } from '#renderer/features/run-status/statuses.ts'
import { SCROLLS } from '#renderer/ui/layout/scrolls.ts'
import type { RowResult } from '#shared/model/batches'
import styles from './batch.module.css'
import type { Look } from './looks.ts'

export interface RowStatus extends Look {
  href?: string
  detail?: string | null
  run?: ListedRun | null
  action?: ReactNode
}

interface RowsTableProps<Row> {
  rows: Row[]
  /** The heading of the last column. */
  heading: string
  statusOfRow: (row: Row) => RowStatus
  /** What stands before each row's number, and before the heading of those. */
  ticks?: { ofAll: ReactNode; of: (row: Row) => ReactNode }
}

export function RowsTable<Row extends Pick<RowResult, 'number' | 'values' | 'read'>>(
  props: RowsTableProps<Row>,
): ReactNode {
  const { rows, heading, statusOfRow, ticks } = props
  const names = Object.keys(rows[0]?.values ?? {})
  const readNames = [...new Set(rows.flatMap(({ read = {} }) => Object.keys(read)))]
  return (
    <div className={styles.rows} {...SCROLLS}>
      <table aria-label="Rows">
        <thead>
          <tr>
            <th>
              <label>{ticks?.ofAll}Row</label>
            </th>
            {names.map((name) => (
              <th key={name}>{name}</th>
            ))}
            {readNames.map((name) => (
              <th key={name}>{name}</th>
            ))}
            <th>{heading}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const { icon: Icon, tone, label, href, detail, run, action } = statusOfRow(row)
            return (
              <tr key={row.number}>
                <td>
                  <label>
                    {ticks?.of(row)}
                    {row.number}
                  </label>
                </td>
                {names.map((name) => (
                  <td key={name} dir="auto" title={row.values[name]}>
                    {row.values[name]}
                  </td>
                ))}
                {readNames.map((name) => (
                  <td key={name} dir="auto" title={row.read?.[name]}>
                    {row.read?.[name]}
                  </td>
                ))}
                <td>
                  <div className={styles.outcome} data-tone={tone}>
                    <Icon />
                    {href ? <a href={href}>{label}</a> : label && <strong>{label}</strong>}
                    {detail && <span title={detail}>{detail}</span>}
                    {action}
                  </div>
                  {run && <RunNotes run={run} />}
                </td>
              </tr>
            )
          })}
        </tbody>
      </table>
    </div>
  )
}
