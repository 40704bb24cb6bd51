import { FileUp } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { FilePicker } from '#renderer/ui/controls/file-picker.tsx'
import { base64Of } from '#renderer/ui/files.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { MAX_IMPORT_BYTES } from '#shared/model/accounts'
import { openVault } from '../vault/unlocking.ts'
import { ImportDialog, type Imported, type Preview } from './import-dialog.tsx'

export function ImportButton({ onImported }: { onImported: (imported: Imported) => void }): ReactNode {
  const picker = useRef<HTMLInputElement>(null)
  const button = useRef<HTMLButtonElement>(null)
  const [preview, setPreview] = useState<Preview | null>(null)
  const [reading, start] = useTask()

  // The button was busy when the dialog opened, so the dialog does not know to give it the focus back.
  useEffect(() => {
    const opener = preview && button.current
    return () => opener?.focus()
  }, [preview])

  async function read(file: File): Promise<void> {
    if (file.size > MAX_IMPORT_BYTES)
      throw new Error(`${file.name} is over ${MAX_IMPORT_BYTES / 2 ** 20} MB. Export fewer passwords at a time.`)
    if (!(await openVault('Imported accounts are kept in it.'))) return
    const base64 = await base64Of(file)
    setPreview({ fileName: file.name, base64, rows: await call('credentials.previewImport', { base64 }) })
  }

  return (
    <>
      <Button ref={button} icon={FileUp} busy={reading} onClick={() => picker.current?.click()}>
        Import CSV…
      </Button>
      <FilePicker ref={picker} accept=".csv,text/csv" onChoose={(file) => start(() => read(file))} />
      {preview && <ImportDialog preview={preview} onImported={onImported} onClose={() => setPreview(null)} />}
    </>
  )
}
