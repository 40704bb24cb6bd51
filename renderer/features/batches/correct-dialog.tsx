import { type ReactNode, useState } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { ChangeList, ChangesBox } from '#renderer/features/changes/change-list.tsx'
import { ValueFields } from '#renderer/features/inputs/value-fields.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import type { BatchSummary, RowResult } from '#shared/model/batches'
import { mayHaveGoneThrough } from '#shared/model/runs/writes'
import { explain } from '#shared/text/explain'
import { resume, useNewerVersion, useVersionChoice } from './resume.tsx'

interface CorrectDialogProps {
  batch: BatchSummary
  row: RowResult
  onClose: () => void
}

export function CorrectDialog({ batch, row, onClose }: CorrectDialogProps): ReactNode {
  const { data: routine, error } = useQuery('routines.get', { routine: batch.routineId, version: batch.version })
  const [values, setValues] = useState(row.values)
  const [version, versionField] = useVersionChoice(batch, useNewerVersion(batch), true)
  const sent = row.writes.filter(mayHaveGoneThrough)

  async function run(): Promise<void> {
    // What is not changed stays as the batch has it, since a secret in it came here as dots.
    const changed = Object.keys(row.values).filter((name) => values[name] !== row.values[name])
    const corrections = Object.fromEntries(changed.map((name) => [name, values[name] ?? '']))
    await callWithVault('batches.correct', { batchId: batch.id, row: row.number, values: corrections })
    await resume(batch, { retriesFailed: true, rows: [row.number], version })
  }

  if (!routine && !error) return null
  return (
    <FormDialog
      title={`Correct row ${row.number}`}
      description={explain(error ?? row.reason ?? '')}
      action="Run this row"
      failure="The row has not run"
      onSubmit={run}
      onClose={onClose}
    >
      <ValueFields parameters={routine?.procedure.parameters ?? []} values={values} onChange={setValues} />
      {sent.length > 0 && (
        <ChangesBox title="This row may have changed something already">
          <ChangeList changes={sent} />
        </ChangesBox>
      )}
      {versionField}
    </FormDialog>
  )
}
