import { Braces, Terminal } from 'lucide-react'
import type { ReactNode } from 'react'
import { Code } from '#renderer/ui/layout/code.tsx'
import { isTable } from '#shared/text/tables'
import type { LogLine } from '../state/fold.ts'
import { TableRow } from './extract.tsx'
import findings from './findings.module.css'
import { CopyButton } from './rows.tsx'
import styles from './timeline.module.css'

export function OutputRow({ value }: { value: unknown }): ReactNode {
  if (isTable(value)) return <TableRow title="The script’s output" name="output" rows={value} />
  const json = JSON.stringify(value, null, 2)
  return (
    <li className={styles.row} data-tone="agent">
      <Braces />
      <p className={styles.sentence}>
        {value === null ? 'The script has ended, with no output' : 'The script’s output'}
      </p>
      {value !== null && (
        <>
          <span className={findings.tools}>
            <CopyButton name="output" text={() => (typeof value === 'string' ? value : json)} />
          </span>
          <Code>{json}</Code>
        </>
      )}
    </li>
  )
}

export function LogRow({ lines }: { lines: LogLine[] }): ReactNode {
  return (
    <li className={styles.row} data-tone={lines.some(({ level }) => level === 'error') ? 'bad' : 'plain'}>
      <Terminal />
      <p className={styles.sentence}>The script’s console</p>
      <Code>{lines.map(({ level, text }) => (level === 'log' ? text : `${level}: ${text}`)).join('\n')}</Code>
    </li>
  )
}
