import { CircleDashed } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { TourHint } from '#renderer/features/routines/tour-hint.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { formatAmount } from '#renderer/ui/format.ts'
import { Code } from '#renderer/ui/layout/code.tsx'
import type { Row } from '#shared/model/results'
import type { Ending } from '#shared/model/runs'
import { jsonOf, tableIn } from '#shared/text/tables'
import type { Run } from '../state/fold.ts'
import { leftBehindBy, headlineAt, headlineOf } from '../state/headline.ts'
import { WhatChanged } from '../what-changed.tsx'
import { CopyButton, RowsTable, RowsTools } from './rows.tsx'
import styles from './run-ending.module.css'

interface FindingsProps {
  result: string | null
  collected: Row[]
}

/** A result as what it is: words, JSON or a table. */
export function Findings({ result, collected }: FindingsProps): ReactNode {
  const [table, json] = useMemo(() => [tableIn(result), jsonOf(result)] as const, [result])
  const rows = table?.rows ?? collected
  const rest = table ? Object.keys(table.rest).length > 0 && table.rest : json
  return (
    <div className={styles.findings}>
      {!json && result && (
        <div className={styles.words}>
          <CopyButton name="the result" text={() => result} />
          <p>{result}</p>
        </div>
      )}
      {rest && (
        <>
          <header>
            JSON
            <CopyButton name="the result as JSON" text={() => result ?? ''} />
          </header>
          <Code>{JSON.stringify(rest, null, 2)}</Code>
        </>
      )}
      {rows.length > 0 && (
        <>
          <header>
            {formatAmount(rows.length, 'row')}
            <RowsTools name="result" rows={rows} />
          </header>
          <RowsTable rows={rows} />
        </>
      )}
    </div>
  )
}

/** How a run ended, what it has to show for it, and what it changed. */
export function RunEnding({ run, ending }: { run: Run; ending: Ending }): ReactNode {
  const { detail, ...headline } = headlineOf(run)
  // A routine's result is made of its extracts and outputs, which are on show above.
  const result = run.entries.some(({ kind }) => kind === 'extract' || kind === 'output') ? null : ending.result
  const findings = (Boolean(result) || run.collected.length > 0) && (
    <Findings result={result} collected={run.collected} />
  )
  const hasSucceeded = ending.status === 'succeeded'
  const left = leftBehindBy(run)
  return (
    <>
      {hasSucceeded && findings ? (
        <Callout {...headline}>
          {findings}
          <small>{detail}</small>
        </Callout>
      ) : (
        <Callout {...headline}>
          <Explained>{ending.error ?? headlineAt(ending, run).detail}</Explained>
          {left && <strong className={styles.left}>{left} before that.</strong>}
        </Callout>
      )}
      {!hasSucceeded && findings && (
        <Callout tone="plain" icon={CircleDashed} title="Partial result">
          {findings}
        </Callout>
      )}
      <WhatChanged run={run} />
      {hasSucceeded && run.spec.kind === 'routine' && <TourHint url={run.spec.url} next="end" />}
    </>
  )
}
