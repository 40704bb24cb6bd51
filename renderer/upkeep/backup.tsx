import { type ReactNode, useRef, useState } from 'react'
import type { Desktop } from '#shared/desktop'
import { call } from '../engine/connection.ts'
import { Button } from '../ui/button.tsx'
import { Confirm } from '../ui/confirm.tsx'
import { Field } from '../ui/field.tsx'
import { FilePicker } from '../ui/file-picker.tsx'
import { formatMoment } from '../ui/format.ts'
import { useTask } from '../ui/use-task.ts'

export function BackupField({ desktop }: { desktop: Desktop }): ReactNode {
  const picker = useRef<HTMLInputElement>(null)
  const [chosen, setChosen] = useState<File>()
  const [news, setNews] = useState<string>()
  const [isWriting, startWriting] = useTask()
  const [isRestoring, startRestoring] = useTask()

  async function write(): Promise<void> {
    const folder = await desktop.chooseFolder()
    if (folder) setNews(`Saved as ${(await call('backup.write', { folder })).file}`)
  }

  async function restore(file: File): Promise<void> {
    const { writtenAt } = await call('backup.restore', { file: desktop.pathOf(file) })
    setNews(`Quit Wheelhouse and open it again to go back to ${formatMoment(Date.parse(writtenAt))}.`)
  }

  return (
    <Field label="Backup" hint={<output>{news ?? 'Everything but the vault, in one file.'}</output>}>
      {() => (
        <>
          <Button busy={isRestoring} onClick={() => picker.current?.click()}>
            Restore…
          </Button>
          <Button command="backUp" busy={isWriting} onClick={() => startWriting(write)}>
            Back up…
          </Button>
          <FilePicker ref={picker} accept=".gz,.tar" onChoose={setChosen} />
          {chosen && (
            <Confirm
              title={`Restore ${chosen.name}?`}
              action="Restore"
              onConfirm={async () => startRestoring(() => restore(chosen))}
              onClose={() => setChosen(undefined)}
            >
              At the next start it replaces your runs, routines and settings, which are set aside in the data folder.
              Its schedules come back paused. The vault stays as it is.
            </Confirm>
          )}
        </>
      )}
    </Field>
  )
}
