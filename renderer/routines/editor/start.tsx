import { Globe, Pencil } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { WebAddress } from '#shared/address'
import { Procedure } from '#shared/routines'
import { IconButton } from '../../ui/button.tsx'
import { checked } from '../../ui/checked.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { TextField } from '../../ui/text-field.tsx'
import { Item, ItemList } from '../../vault/item-list.tsx'
import type { Editing, EditingDialog } from './editing.ts'

function StartDialog({ procedure, onChange, onClose }: EditingDialog): ReactNode {
  const [url, setUrl] = useState(procedure.url)
  const [intent, setIntent] = useState(procedure.intent)
  const apply = (): void =>
    onChange(checked(Procedure, { ...procedure, intent, url: url.includes('{{') ? url : checked(WebAddress, url) }))
  return (
    <FormDialog
      title="Start and purpose"
      action="Apply"
      failure="Nothing was changed"
      onSubmit={apply}
      onClose={onClose}
    >
      <TextField label="Start address" value={url} onChange={setUrl} />
      <TextField label="What it is for" rows={3} value={intent} onChange={setIntent} />
    </FormDialog>
  )
}

export function Start(editing: Editing): ReactNode {
  const { url, intent } = editing.procedure
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <ItemList label="Start and purpose">
        <Item icon={Globe} name={`Starts at ${url}`} detail={intent}>
          <IconButton label="Edit the start and purpose" icon={Pencil} onClick={() => setOpen(true)} />
        </Item>
      </ItemList>
      {isOpen && <StartDialog {...editing} onClose={() => setOpen(false)} />}
    </>
  )
}
