import { FileUp, Sheet, Trash2 } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { FilePicker } from '#renderer/ui/controls/file-picker.tsx'
import { Pager, usePage } from '#renderer/ui/controls/pager.tsx'
import { base64Of } from '#renderer/ui/files.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { Item, ItemList, NoItems } from '#renderer/ui/layout/item-list.tsx'
import { Remark, Toolbar } from '#renderer/ui/layout/toolbar.tsx'
import { type BatchSummary, MAX_BATCH_BYTES, tallyOf } from '#shared/model/batches'
import { fragmentOf } from '#shared/model/route'
import type { RoutineSummary } from '#shared/model/routines'
import { explain } from '#shared/text/explain'
import { DeleteBatch } from './batch-actions.tsx'
import { lookOf } from './looks.ts'
import { BatchDialog, type ChosenFile } from './start/batch-dialog.tsx'

async function read(routine: string, file: File): Promise<ChosenFile> {
  if (file.size > MAX_BATCH_BYTES) throw new Error(`${file.name} is over ${MAX_BATCH_BYTES / 2 ** 20} MB.`)
  const content = { fileName: file.name, base64: await base64Of(file) }
  return { ...content, found: await callWithVault('batches.preview', { routine, ...content }) }
}

export function BatchList({ routine, batches }: { routine: RoutineSummary; batches: BatchSummary[] }): ReactNode {
  const picker = useRef<HTMLInputElement>(null)
  const [chosen, choose] = useState<ChosenFile | null>(null)
  const [deleting, setDeleting] = useState<BatchSummary | null>(null)
  const [reading, start] = useTask()
  const [shown, paging] = usePage(batches, '')
  const names = routine.parameters.map(({ name }) => name)
  return (
    <>
      <Toolbar>
        <Remark>A batch runs this routine once for each row of a CSV or Excel file.</Remark>
        <Button icon={FileUp} busy={reading} disabled={names.length === 0} onClick={() => picker.current?.click()}>
          Choose a file…
        </Button>
        <FilePicker
          ref={picker}
          accept=".csv,.tsv,.txt,.xlsx"
          onChoose={(file) => start(() => read(routine.id, file).then(choose))}
        />
      </Toolbar>
      {batches.length === 0 ? (
        <NoItems icon={Sheet} title="No batches">
          {names.length === 0
            ? 'Every row would do the same. Add an input under Steps first.'
            : `Choose a file that has a column for ${new Intl.ListFormat('en').format(names.map((name) => `“${name}”`))}.`}
        </NoItems>
      ) : (
        <ItemList label="Batches">
          {shown.map((batch) => {
            const { icon, tone, label } = lookOf(batch)
            return (
              <Item
                key={batch.id}
                icon={icon}
                tone={tone}
                href={batch.status === 'damaged' ? undefined : fragmentOf({ screen: 'batch', batchId: batch.id })}
                name={batch.fileName}
                detail={`${label}: ${batch.status === 'damaged' ? explain(batch.halt?.message ?? '') : tallyOf(batch.counts)}`}
                at={batch.createdAt}
                event="Started"
              >
                {batch.status === 'damaged' && (
                  <IconButton
                    label={`Delete the batch of ${batch.fileName}`}
                    icon={Trash2}
                    onClick={() => setDeleting(batch)}
                  />
                )}
              </Item>
            )
          })}
        </ItemList>
      )}
      <Pager {...paging} />
      {deleting && <DeleteBatch batch={deleting} onClose={() => setDeleting(null)} />}
      {chosen && <BatchDialog routine={routine} file={chosen} onClose={() => choose(null)} />}
    </>
  )
}
