import { Download, FileSpreadsheet, FileText, Play, RotateCcw, Square, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { Menu } from '#renderer/ui/controls/menu.tsx'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { saveFile } from '#renderer/ui/files.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { showRoutine } from '#renderer/ui/navigation.ts'
import type { BatchSummary, ResultsFormat } from '#shared/model/batches'
import { resume, useNewerVersion } from './resume.tsx'
import { isHalfDone, RetryDialog } from './retry-dialog.tsx'
import type { BatchState } from './use-batch.ts'

async function exportAs(batchId: string, format: ResultsFormat): Promise<void> {
  const { fileName, base64 } = await call('batches.export', { batchId, format })
  saveFile(
    fileName,
    Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
  )
}

export function DeleteBatch({
  batch: { id: batchId, routineId, status },
  onClose,
}: {
  batch: BatchSummary
  onClose: () => void
}): ReactNode {
  return (
    <Confirm
      title="Delete this batch?"
      action="Delete batch"
      onConfirm={() => call('batches.delete', { batchId }).then(() => showRoutine({ id: routineId }))}
      onClose={onClose}
    >
      Its rows and their results are deleted for good. Its runs stay.{' '}
      {status === 'damaged'
        ? 'Rows of which no record can be read will no longer be left out of a later batch.'
        : 'Rows that are done are still left out of a later batch.'}
    </Confirm>
  )
}

export function BatchActions({ batch, rows }: BatchState): ReactNode {
  const { id: batchId, status, counts } = batch
  const [asking, ask] = useState<'delete' | 'retry' | 'resume' | null>(null)
  const [busy, start] = useTask()
  const isRunning = status === 'running'
  const newerVersion = useNewerVersion(batch)
  const asksFirst = newerVersion !== undefined || rows.some(isHalfDone)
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
          onClick={() => (asksFirst ? ask('resume') : start(() => resume(batch)))}
        >
          Resume
        </Button>
      )}
      {(asking === 'retry' || asking === 'resume') && (
        <RetryDialog
          batch={batch}
          rows={rows}
          newerVersion={newerVersion}
          retriesFailed={asking === 'retry'}
          onClose={() => ask(null)}
        />
      )}
      {asking === 'delete' && <DeleteBatch batch={batch} onClose={() => ask(null)} />}
    </>
  )
}
