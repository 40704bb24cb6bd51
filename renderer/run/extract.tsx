import { Check, Copy, FileDown, Table, TextQuote } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { IconButton } from '../ui/button.tsx'
import { attempt } from '../ui/errors.ts'
import { saveFile } from '../ui/files.ts'
import { formatAmount } from '../ui/format.ts'
import styles from './findings.module.css'
import type { Extracted } from './fold.ts'
import { columnsOf, type Rows, spreadsheetText } from './spreadsheet.ts'
import timeline from './timeline.module.css'

const MOST_ROWS_SHOWN = 100
/** Without it, Excel does not read a CSV file as UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF'

function RowsTable({ rows }: { rows: Rows }): ReactNode {
  const columns = columnsOf(rows)
  return (
    <table>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.slice(0, MOST_ROWS_SHOWN).map((row, index) => (
          <tr key={index}>
            {columns.map((column) => (
              <td key={column}>{row[column]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

function CopyButton({ name, value }: Pick<Extracted, 'name' | 'value'>): ReactNode {
  const [copied, setCopied] = useState(false)
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(typeof value === 'string' ? value : spreadsheetText(value, '\t'))
    setCopied(true)
  }
  return (
    <IconButton
      label={copied ? `Copied ${name}` : `Copy ${name}`}
      icon={copied ? Check : Copy}
      onClick={() => attempt(copy())}
      onBlur={() => setCopied(false)}
    />
  )
}

export function ExtractRow({ name, row, value }: Extracted): ReactNode {
  const isText = typeof value === 'string'
  return (
    <li className={timeline.row} data-tone="agent">
      {isText ? <TextQuote /> : <Table />}
      <p className={timeline.sentence}>{row ? `${name}, for ${row}` : name}</p>
      <span className={styles.tools}>
        {!isText && (
          <IconButton
            label={`Save ${name} as a CSV file`}
            icon={FileDown}
            onClick={() => saveFile(`${name}.csv`, BYTE_ORDER_MARK + spreadsheetText(value, ','))}
          />
        )}
        <CopyButton name={name} value={value} />
      </span>
      {value.length > 0 && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard has to scroll it
        <div className={styles.value} tabIndex={0}>
          {isText ? <p>{value}</p> : <RowsTable rows={value} />}
        </div>
      )}
      <p className={timeline.report}>
        {isText ? value === '' && 'It was empty.' : formatAmount(value.length, 'row')}
        {!isText && value.length > MOST_ROWS_SHOWN && `, of which ${MOST_ROWS_SHOWN} are shown. Copy takes them all.`}
      </p>
    </li>
  )
}
