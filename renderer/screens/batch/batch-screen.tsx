import { CircleAlert, FlaskConical, Hand, Pencil } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { BatchActions } from '#renderer/features/batches/batch-actions.tsx'
import styles from '#renderer/features/batches/batch.module.css'
import { CorrectDialog } from '#renderer/features/batches/correct-dialog.tsx'
import { lookOf, lookOfRow, runOf } from '#renderer/features/batches/looks.ts'
import { type RowStatus, RowsTable } from '#renderer/features/batches/rows-table.tsx'
import { type BatchState, useBatch } from '#renderer/features/batches/use-batch.ts'
import { RestoreCaution } from '#renderer/features/upkeep/restore-caution.tsx'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Pager, usePage } from '#renderer/ui/controls/pager.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { formatAmount, formatMoment } from '#renderer/ui/format.ts'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { Page } from '#renderer/ui/layout/page.tsx'
import { type BatchSummary, type RowResult, tallyOf } from '#shared/model/batches'
import { fragmentOf } from '#shared/model/route'
import { APPROVALS_OFF } from '#shared/model/runs/run-facts'
import { valuesInBrief } from '#shared/text/change-words'
import { explain } from '#shared/text/explain'
import { jsonOf } from '#shared/text/tables'

const isUndone = ({ status, doneBefore }: RowResult): boolean =>
  ['failed', 'stopped', 'skipped'].includes(status) && !doneBefore

function statusOfRow(row: RowResult, batch: BatchSummary, correct: (row: RowResult) => void): RowStatus {
  const { number, status, runId, reason, result, downloads, writes, doneBefore } = row
  const earlier =
    doneBefore &&
    `${formatMoment(Date.parse(doneBefore.at))}, from ${doneBefore.fileName}${doneBefore.isCorrected ? ', as corrected there' : ''}`
  const files = downloads.length > 0 && formatAmount(downloads.length, 'file')
  const unsent = status === 'succeeded' && batch.options.rehearse && writes.at(-1)
  const preview = unsent && `Would send ${valuesInBrief(unsent.values) || 'a change with no values to read'}`
  const values = Object.values(row.read ?? {})
  const isInColumns = values.length > 0 && (values.includes(result ?? '') || jsonOf(result) !== undefined)
  return {
    ...lookOfRow(row, batch),
    href: runId ? fragmentOf({ screen: 'run', runId }) : undefined,
    detail: [preview || (earlier ?? (reason && explain(reason)) ?? (isInColumns ? null : result)), files]
      .filter(Boolean)
      .join(' · '),
    run: runOf(row, batch),
    action: batch.status !== 'running' && isUndone(row) && (
      <Button icon={Pencil} aria-label={`Correct row ${number}`} onClick={() => correct(row)}>
        Correct…
      </Button>
    ),
  }
}

const needsLook = (row: RowResult, { options }: BatchSummary): boolean =>
  row.status === 'succeeded' ? !row.verified && !options.rehearse : isUndone(row)

function Progress({ batch }: { batch: BatchSummary }): ReactNode {
  const { icon: Icon, tone, label } = lookOf(batch)
  const { all, succeeded, unconfirmed, rehearsed, failed, skipped, doneBefore } = batch.counts
  const parts = {
    good: succeeded - unconfirmed + doneBefore,
    waiting: unconfirmed,
    agent: rehearsed,
    bad: failed,
    plain: skipped - doneBefore,
  }
  return (
    <div className={styles.progress}>
      <output data-tone={tone}>
        <Icon />
        <strong>{label}</strong>
        {tallyOf(batch.counts)}
      </output>
      <div className={styles.bar} aria-hidden>
        {Object.entries(parts).map(([part, count]) => (
          <span key={part} data-tone={part} style={{ width: `${(100 * count) / all}%` }} />
        ))}
      </div>
    </div>
  )
}

function BatchPage({ batch, rows }: BatchState): ReactNode {
  const { fileName, routineId, routineName, version, createdAt, halt, options } = batch
  const [onlyFaulty, setOnlyFaulty] = useState(false)
  const [correcting, correct] = useState<RowResult | null>(null)
  const faulty = rows.filter((row) => needsLook(row, batch))
  const [shown, paging] = usePage(onlyFaulty && faulty.length > 0 ? faulty : rows, String(onlyFaulty))
  const waiting = rows.find(({ status }) => status === 'waiting')
  const lead = (
    <>
      <a className={styles.link} href={fragmentOf({ screen: 'routine', routineId })}>
        {routineName}
      </a>
      , version {version} · {formatMoment(Date.parse(createdAt))}
      {options.approve === 'all' && !options.rehearse && ` · ${APPROVALS_OFF.always}`}
    </>
  )
  return (
    <Page title={fileName} lead={lead} actions={<BatchActions batch={batch} rows={rows} />}>
      <Progress batch={batch} />
      {batch.status !== 'running' && !options.rehearse && batch.counts.left + batch.counts.failed > 0 && (
        <RestoreCaution about={{ batchId: batch.id }} />
      )}
      {options.rehearse && (
        <Callout tone="plain" icon={FlaskConical} title="This is a rehearsal, and sends nothing">
          Each row goes as far as its first change. To run them for real, choose the file again in the routine.
        </Callout>
      )}
      {waiting?.runId && (
        <Callout
          tone="waiting"
          icon={Hand}
          title={`Row ${waiting.number} needs you`}
          action={<LinkButton href={fragmentOf({ screen: 'run', runId: waiting.runId })}>Open its run</LinkButton>}
        >
          <Explained>{waiting.reason}</Explained>
        </Callout>
      )}
      {halt && (
        <Callout tone="bad" icon={CircleAlert} title="The batch has stopped">
          {halt.message}
        </Callout>
      )}
      {faulty.length > 0 && (
        <Checkbox
          label="Show only failed, unconfirmed and skipped rows"
          checked={onlyFaulty}
          onChange={setOnlyFaulty}
        />
      )}
      <RowsTable rows={shown} heading="Result" statusOfRow={(row) => statusOfRow(row, batch, correct)} />
      <Pager {...paging} />
      {correcting && <CorrectDialog batch={batch} row={correcting} onClose={() => correct(null)} />}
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
          <p>
            <Explained>{error}</Explained>
          </p>
          <LinkButton href={fragmentOf({ screen: 'routines' })}>See all routines</LinkButton>
        </Empty>
      )}
    </main>
  )
}
