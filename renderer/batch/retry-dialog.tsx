import type { ReactNode } from 'react'
import type { BatchSummary, RowResult } from '#shared/batches'
import { mayHaveGoneThrough } from '#shared/writes'
import { ChangeList, ChangesBox } from '../changes/change-list.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { formatAmount } from '../ui/format.ts'
import { Pager, usePage } from '../ui/pager.tsx'

interface RetryDialogProps {
  batch: BatchSummary
  /** Those that would run again. */
  rows: RowResult[]
  title: string
  action: string
  onSubmit: () => Promise<void>
  onClose: () => void
}

/** Before rows run again: what they may have sent already. */
export function RetryDialog({ batch, rows, ...dialog }: RetryDialogProps): ReactNode {
  const sent = rows.filter(({ writes }) => writes.some(mayHaveGoneThrough))
  const [shown, paging] = usePage(sent, '')
  const warning = `${formatAmount(sent.length, 'row')} may have changed something already. You are asked before any of that is sent again.`
  const none = batch.options.rehearse
    ? 'It is still a rehearsal, and sends nothing.'
    : 'Each starts from the first step. No change of theirs is on record as having gone through.'
  return (
    <FormDialog {...dialog} description={sent.length > 0 ? warning : none} failure="The batch has not started">
      {shown.map(({ number, writes }) => (
        <ChangesBox key={number} title={`Row ${number}`}>
          <ChangeList changes={writes.filter(mayHaveGoneThrough)} />
        </ChangesBox>
      ))}
      <Pager {...paging} />
    </FormDialog>
  )
}
