import { type ReactNode, useState } from 'react'
import { desktop } from '#renderer/engine/channel.ts'
import { updateSettings } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Field } from '#renderer/ui/forms/field.tsx'
import { messageOf } from '#shared/errors'

export function DownloadFolderField({ folder }: { folder: string | null }): ReactNode {
  const [error, setError] = useState<string | null>(null)

  function save(downloadFolder: string | null): void {
    setError(null)
    updateSettings({ downloadFolder }).catch((refusal: unknown) => setError(messageOf(refusal)))
  }

  async function choose(): Promise<void> {
    const chosen = await desktop?.chooseFolder()
    if (chosen) save(chosen)
  }

  return (
    <Field
      label="Download folder"
      hint={folder ?? 'Each file is kept with its run, and deleted with it.'}
      error={error}
    >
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
            placeholder="Such as ~/Downloads"
            defaultValue={folder ?? ''}
            onBlur={(event) => save(event.target.value.trim() || null)}
          />
        )
      }
    </Field>
  )
}
