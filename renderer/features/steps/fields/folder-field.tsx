import type { ReactNode } from 'react'
import { desktop } from '#renderer/engine/channel.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Field } from '#renderer/ui/forms/field.tsx'
import type { Scope } from './scope.ts'
import { TemplateInput } from './template-field.tsx'

interface FolderFieldProps {
  scope: Scope
  value: string | undefined
  onChange: (folder: string | undefined) => void
}

/** The folder into which a step puts its file. */
export function FolderField({ scope, value = '', onChange }: FolderFieldProps): ReactNode {
  async function choose(): Promise<void> {
    const folder = await desktop?.chooseFolder()
    if (folder) onChange(folder)
  }
  return (
    <Field stacked label="Folder" hint="A name alone makes a folder inside the routine’s own.">
      {(control) => (
        <>
          <TemplateInput
            {...control}
            placeholder="The routine’s own folder"
            scope={scope}
            value={value}
            onChange={(folder) => onChange(folder.trimStart() || undefined)}
          />
          {desktop && <Button onClick={() => attempt(choose())}>Choose…</Button>}
        </>
      )}
    </Field>
  )
}
