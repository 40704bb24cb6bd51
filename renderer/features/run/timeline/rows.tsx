import { Check, Copy, FileDown, Maximize2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import dialog from '#renderer/ui/dialogs/dialog.module.css'
import { Modal, ModalCancel } from '#renderer/ui/dialogs/modal.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { saveFile } from '#renderer/ui/files.ts'
import { formatAmount, formatNumber } from '#renderer/ui/format.ts'
import { SCROLLS } from '#renderer/ui/layout/scrolls.ts'
import type { Row } from '#shared/model/results'
import { cellOf, columnsOf, csvOf, spreadsheetText } from '#shared/text/tables'
import styles from './findings.module.css'

const MOST_SHOWN = { small: 100, large: 2000 }

interface RowsProps {
  /** What the buttons and the file call them. */
  name: string
  rows: Row[]
}

export function RowsTable({ rows, size = 'small' }: { rows: Row[]; size?: keyof typeof MOST_SHOWN }): ReactNode {
  const shown = rows.slice(0, MOST_SHOWN[size])
  const columns = columnsOf(shown)
  return (
    <div className={styles.value} data-size={size} {...SCROLLS}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row, index) => (
            <tr key={index}>
              {columns.map((column) => (
                <td key={column}>{cellOf(row, column)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < rows.length && (
        <p>These are the first {formatNumber(shown.length)}. Copy and the CSV file take them all.</p>
      )}
    </div>
  )
}

export function CopyButton({ name, text }: { name: string; text: () => string }): ReactNode {
  const [copied, setCopied] = useState(false)
  return (
    <IconButton
      label={copied ? `Copied ${name}` : `Copy ${name}`}
      icon={copied ? Check : Copy}
      onClick={() => attempt(navigator.clipboard.writeText(text()).then(() => setCopied(true)))}
      onBlur={() => setCopied(false)}
    />
  )
}

const save = ({ name, rows }: RowsProps): void => saveFile(`${name}.csv`, csvOf(rows))

export function EnlargeButton({ name, rows }: RowsProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <IconButton label={`Open ${name} as a large table`} icon={Maximize2} onClick={() => setOpen(true)} />
      {isOpen && (
        <Modal title={formatAmount(rows.length, 'row')} size="large" onClose={() => setOpen(false)}>
          <RowsTable rows={rows} size="large" />
          <div className={dialog.buttons}>
            <ModalCancel>Close</ModalCancel>
            <Button look="primary" icon={FileDown} onClick={() => save({ name, rows })}>
              Save as CSV
            </Button>
          </div>
        </Modal>
      )}
    </>
  )
}

export function RowsTools({ name, rows }: RowsProps): ReactNode {
  return (
    <span className={styles.tools}>
      <EnlargeButton name={name} rows={rows} />
      <IconButton label={`Save ${name} as a CSV file`} icon={FileDown} onClick={() => save({ name, rows })} />
      <CopyButton name={name} text={() => spreadsheetText(rows, '\t')} />
    </span>
  )
}
