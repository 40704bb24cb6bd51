import { Fragment, type ReactNode, useState } from 'react'
import { ChangeList, ChangesBox } from '#renderer/features/changes/change-list.tsx'
import { Pager, usePage } from '#renderer/ui/controls/pager.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { formatAmount } from '#renderer/ui/format.ts'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import type { BatchSummary, RowResult } from '#shared/model/batches'
import { mayHaveGoneThrough } from '#shared/model/runs/writes'
import { explain } from '#shared/text/explain'
import { resume, useVersionChoice } from './resume.tsx'

const LONGEST_LABEL = 60

interface RetryDialogProps {
  batch: BatchSummary
  rows: RowResult[]
  newerVersion: number | undefined
  /** Without it, the batch only resumes. */
  retriesFailed: boolean
  onClose: () => void
}

const hasFailed = ({ status }: RowResult): boolean => status === 'failed' || status === 'stopped'
const hasSent = ({ writes }: RowResult): boolean => writes.some(mayHaveGoneThrough)

/** It is still to run, and may have sent something before. */
export const isHalfDone = (row: RowResult): boolean => ['interrupted', 'pending'].includes(row.status) && hasSent(row)

/** Before rows run again: which, in which version, and what they may have sent already. */
export function RetryDialog({ batch, rows, newerVersion, retriesFailed, onClose }: RetryDialogProps): ReactNode {
  const [unticked, setUnticked] = useState<number[]>([])
  const [version, versionField] = useVersionChoice(batch, newerVersion, retriesFailed)
  const listed = rows.filter((row) => isHalfDone(row) || (retriesFailed && hasFailed(row)))
  const ticked = listed.filter(({ number }) => !unticked.includes(number))
  const [shown, paging] = usePage(listed, '')
  const sent = ticked.filter(hasSent)
  const warning = `${formatAmount(sent.length, 'row')} may have changed something already. You are asked before any of that is sent again.`
  const none = batch.options.rehearse
    ? 'It is still a rehearsal, and sends nothing.'
    : retriesFailed && 'Each starts from the first step. No change of theirs is on record as having gone through.'
  const wanted = rows.map(({ number }) => number).filter((number) => !unticked.includes(number))
  return (
    <FormDialog
      title={
        retriesFailed
          ? `Run ${formatAmount(ticked.filter(hasFailed).length, 'failed row')} again?`
          : 'Resume this batch?'
      }
      description={sent.length > 0 ? warning : none}
      action={retriesFailed ? 'Run again' : 'Resume batch'}
      failure="The batch has not started"
      onSubmit={() => resume(batch, { retriesFailed, version, rows: wanted })}
      onClose={onClose}
    >
      {versionField}
      {shown.map(({ number, values, reason, writes }) => (
        <Fragment key={number}>
          <Checkbox
            label={`Row ${number}: ${Object.values(values).join(', ').slice(0, LONGEST_LABEL)}`}
            hint={reason && explain(reason)}
            checked={!unticked.includes(number)}
            onChange={(isOn) => setUnticked(isOn ? unticked.filter((each) => each !== number) : [...unticked, number])}
          />
          {writes.some(mayHaveGoneThrough) && (
            <ChangesBox title={`Row ${number}`}>
              <ChangeList changes={writes.filter(mayHaveGoneThrough)} />
            </ChangesBox>
          )}
        </Fragment>
      ))}
      <Pager {...paging} />
    </FormDialog>
  )
}
