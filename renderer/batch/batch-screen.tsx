import { CircleAlert, Hand } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type BatchSummary, type RowResult, tallyOf } from '#shared/batches'
import { fragmentOf } from '#shared/route'
import { LinkButton } from '../ui/button.tsx'
import { Callout } from '../ui/callout.tsx'
import { Checkbox } from '../ui/checkbox.tsx'
import { Empty } from '../ui/empty.tsx'
import { formatAmount, formatMoment } from '../ui/format.ts'
import { Page } from '../ui/page.tsx'
import { Pager, usePage } from '../ui/pager.tsx'
import { BatchActions } from './batch-actions.tsx'
import styles from './batch.module.css'
import { lookOf, ROW_LOOKS } from './looks.ts'
import { type Outcome, RowsTable } from './rows-table.tsx'
import { type BatchState, useBatch } from './use-batch.ts'

function outcomeOf({ status, runId, reason, result, downloads }: RowResult): Outcome {
  const files = downloads.length > 0 && formatAmount(downloads.length, 'download')
  const href = runId ? fragmentOf({ screen: 'run', runId }) : undefined
  return { ...ROW_LOOKS[status], href, detail: [reason ?? result, files].filter(Boolean).join(' · ') }
}

function Progress({ batch }: { batch: BatchSummary }): ReactNode {
  const { icon: Icon, tone, label } = lookOf(batch)
  const { all, succeeded, failed, skipped } = batch.counts
  return (
    <div className={styles.progress}>
      <output data-tone={tone}>
        <Icon />
        <strong>{label}</strong>
        {tallyOf(batch.counts)}
      </output>
      <div className={styles.bar} aria-hidden>
        {Object.entries({ good: succeeded, bad: failed, plain: skipped }).map(([part, count]) => (
          <span key={part} data-tone={part} style={{ width: `${(100 * count) / all}%` }} />
        ))}
      </div>
    </div>
  )
}

function BatchPage({ batch, rows }: BatchState): ReactNode {
  const { fileName, routineId, routineName, version, createdAt, halt } = batch
  const [onlyFaulty, setOnlyFaulty] = useState(false)
  const faulty = rows.filter(({ status }) => ['failed', 'stopped', 'skipped'].includes(status))
  const [shown, paging] = usePage(onlyFaulty && faulty.length > 0 ? faulty : rows, String(onlyFaulty))
  const waiting = rows.find(({ status }) => status === 'waiting')
  const lead = (
    <>
      <a className={styles.link} href={fragmentOf({ screen: 'routine', routineId })}>
        {routineName}
      </a>
      , version {version} · {formatMoment(Date.parse(createdAt))}
    </>
  )
  return (
    <Page title={fileName} lead={lead} actions={<BatchActions batch={batch} />}>
      <Progress batch={batch} />
      {waiting?.runId && (
        <Callout
          tone="waiting"
          icon={Hand}
          title={`Row ${waiting.number} needs you`}
          action={<LinkButton href={fragmentOf({ screen: 'run', runId: waiting.runId })}>Open its run</LinkButton>}
        >
          {waiting.reason}
        </Callout>
      )}
      {halt && (
        <Callout tone="bad" icon={CircleAlert} title="The batch has stopped">
          {halt.message}
        </Callout>
      )}
      {faulty.length > 0 && (
        <Checkbox label="Show only failed and skipped rows" checked={onlyFaulty} onChange={setOnlyFaulty} />
      )}
      <RowsTable rows={shown} heading="Result" outcomeOf={outcomeOf} />
      <Pager {...paging} />
    </Page>
  )
}

export function BatchScreen({ batchId }: { batchId: string }): ReactNode {
  const { data, error } = useBatch(batchId)
  if (data) return <BatchPage {...data} />
  return (
    <main>
      {error && (
        <Empty icon={<CircleAlert />} title="This batch cannot be opened">
          <p>{error}</p>
          <LinkButton href={fragmentOf({ screen: 'routines' })}>See all routines</LinkButton>
        </Empty>
      )}
    </main>
  )
}
