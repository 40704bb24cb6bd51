import { Table, TextQuote } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatAmount } from '#renderer/ui/format.ts'
import type { Row } from '#shared/model/results'
import type { Extracted } from '../state/fold.ts'
import styles from './findings.module.css'
import { CopyButton, RowsTable, RowsTools } from './rows.tsx'
import timeline from './timeline.module.css'

export function TableRow({ title, name, rows }: { title: string; name: string; rows: Row[] }): ReactNode {
  return (
    <li className={timeline.row} data-tone="agent">
      <Table />
      <p className={timeline.sentence}>{title}</p>
      {rows.length > 0 && (
        <>
          <RowsTools name={name} rows={rows} />
          <RowsTable rows={rows} />
        </>
      )}
      <p className={timeline.report}>{formatAmount(rows.length, 'row')}</p>
    </li>
  )
}

export function ExtractRow({ name, row, value }: Extracted): ReactNode {
  const title = row ? `${name}, for ${row}` : name
  if (typeof value !== 'string') return <TableRow title={title} name={name} rows={value} />
  return (
    <li className={timeline.row} data-tone="agent">
      <TextQuote />
      <p className={timeline.sentence}>{title}</p>
      <span className={styles.tools}>
        <CopyButton name={name} text={() => value} />
      </span>
      {value === '' ? (
        <p className={timeline.report}>It was empty.</p>
      ) : (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard has to scroll it
        <div className={styles.value} tabIndex={0}>
          <p>{value}</p>
        </div>
      )}
    </li>
  )
}
