import type { ReactNode } from 'react'
import { desktop } from '#renderer/engine/channel.ts'
import { updateSettings } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Field } from '#renderer/ui/forms/field.tsx'

const save = (downloadFolder: string | null): void => attempt(updateSettings({ downloadFolder }))

async function choose(): Promise<void> {
  const folder = await desktop?.chooseFolder()
  if (folder) save(folder)
}

export function DownloadFolderField({ folder }: { folder: string | null }): ReactNode {
  return (
    <Field label="Download folder" hint={folder ?? 'Each file is kept with its run, and deleted with it.'}>
      {(control) =>
        desktop ? (
          <>
            {folder && (
              <Button look="quiet" onClick={() => save(null)}>
                Keep with each run
              </Button>
            )}
            <Button aria-describedby={control['aria-describedby']} onClick={() => attempt(choose())}>
              Choose folder…
            </Button>
          </>
        ) : (
          // A browser cannot pick a folder on the engine's machine.
          <input
            {...control}
            placeholder="The folder’s full path"
            defaultValue={folder ?? ''}
            onBlur={(event) => save(event.target.value.trim() || null)}
          />
        )
      }
    </Field>
  )
}
