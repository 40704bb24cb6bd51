import { Download, FileSpreadsheet, FileText, Play, RotateCcw, Square, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { BatchSummary, ResultsFormat } from '#shared/batches'
import { mayHaveGoneThrough } from '#shared/writes'
import { call } from '../engine/connection.ts'
import { showRoutine } from '../navigation.ts'
import { Button, IconButton } from '../ui/button.tsx'
import { Confirm } from '../ui/confirm.tsx'
import { attempt } from '../ui/errors.ts'
import { saveFile } from '../ui/files.ts'
import { formatAmount } from '../ui/format.ts'
import { Menu } from '../ui/menu.tsx'
import { useTask } from '../ui/use-task.ts'
import { launch } from '../vault/launch.ts'
import { RetryDialog } from './retry-dialog.tsx'
import type { BatchState } from './use-batch.ts'

async function exportAs(batchId: string, format: ResultsFormat): Promise<void> {
  const { fileName, base64 } = await call('batches.export', { batchId, format })
  saveFile(
    fileName,
    Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
  )
}

async function resume({ id, routineId, version, options }: BatchSummary, retriesFailed: boolean): Promise<void> {
  const { procedure } = await call('routines.get', { routine: routineId, version })
  await launch({ url: options.url ?? procedure.url, login: options.login }, () =>
    call('batches.resume', { batchId: id, retriesFailed }),
  )
}

export function BatchActions({ batch, rows }: BatchState): ReactNode {
  const { id: batchId, routineId, status, counts } = batch
  const [asking, ask] = useState<'delete' | 'retry' | 'resume' | null>(null)
  const [busy, start] = useTask()
  const isRunning = status === 'running'
  const cutOff = rows.filter((row) => row.status === 'interrupted' && row.writes.some(mayHaveGoneThrough))
  // Retrying also goes on with a row that was cut off.
  const toRetry = rows.filter((row) => ['failed', 'stopped', 'interrupted'].includes(row.status))
  return (
    <>
      {!isRunning && <IconButton label="Delete the batch" icon={Trash2} onClick={() => ask('delete')} />}
      <Menu
        items={[
          { label: 'As an Excel workbook…', icon: FileSpreadsheet, onChoose: () => attempt(exportAs(batchId, 'xlsx')) },
          { label: 'As CSV…', icon: FileText, onChoose: () => attempt(exportAs(batchId, 'csv')) },
        ]}
      >
        <Button icon={Download}>Export results</Button>
      </Menu>
      {!isRunning && counts.failed > 0 && (
        <Button icon={RotateCcw} onClick={() => ask('retry')}>
          Retry failed…
        </Button>
      )}
      {isRunning && (
        <Button icon={Square} busy={busy} onClick={() => start(() => call('batches.stop', { batchId }))}>
          Stop
        </Button>
      )}
      {status === 'stopped' && (
        <Button
          look="primary"
          icon={Play}
          busy={busy}
          onClick={() => (cutOff.length > 0 ? ask('resume') : start(() => resume(batch, false)))}
        >
          Resume
        </Button>
      )}
      {asking === 'retry' && (
        <RetryDialog
          batch={batch}
          rows={toRetry}
          title={`Run ${formatAmount(counts.failed, 'failed row')} again?`}
          action="Run again"
          onSubmit={() => resume(batch, true)}
          onClose={() => ask(null)}
        />
      )}
      {asking === 'resume' && (
        <RetryDialog
          batch={batch}
          rows={cutOff}
          title="Resume this batch?"
          action="Resume batch"
          onSubmit={() => resume(batch, false)}
          onClose={() => ask(null)}
        />
      )}
      {asking === 'delete' && (
        <Confirm
          title="Delete this batch?"
          action="Delete batch"
          onConfirm={() => call('batches.delete', { batchId }).then(() => showRoutine({ id: routineId }))}
          onClose={() => ask(null)}
        >
          Its rows and their results are deleted for good. Its runs stay.
        </Confirm>
      )}
    </>
  )
}
