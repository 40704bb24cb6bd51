import { Globe, Pencil } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { NameField } from '#renderer/ui/forms/name-field.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { Item, ItemList } from '#renderer/ui/layout/item-list.tsx'
import { Procedure } from '#shared/model/routines'
import { WebAddress } from '#shared/text/address'
import { findNamed } from '#shared/text/names'
import { hasPlaceholder } from '#shared/text/templates'
import type { Editing, EditingDialog } from './editing/edits.ts'
import { inputsOf } from './fields/scope.ts'
import { TemplateField } from './fields/template-field.tsx'
import { Templated } from './templated.tsx'

function StartDialog({ procedure, onChange, onClose }: EditingDialog): ReactNode {
  const [url, setUrl] = useState(procedure.url)
  const [intent, setIntent] = useState(procedure.intent)
  const [account, setAccount] = useState(procedure.account)
  const accounts = useQuery('logins.list', {}).data ?? []
  const apply = (): void =>
    onChange(
      checked(Procedure, { ...procedure, intent, account, url: hasPlaceholder(url) ? url : checked(WebAddress, url) }),
    )
  return (
    <FormDialog
      title="Start and purpose"
      action="Apply"
      failure="Nothing was changed"
      onSubmit={apply}
      onClose={onClose}
    >
      <TemplateField label="Start address" scope={{ values: inputsOf(procedure) }} value={url} onChange={setUrl} />
      <TextField label="What it is for" rows={3} value={intent} onChange={setIntent} />
      <NameField
        label="Starts signed in as"
        none="Nobody, unless you choose an account when you run it"
        among={accounts}
        value={account ?? null}
        onChange={(name) => setAccount(name ?? undefined)}
      />
    </FormDialog>
  )
}

export function Start(editing: Editing): ReactNode {
  const { url, intent, account } = editing.procedure
  const accounts = useQuery('accounts.list', account ? {} : null).data ?? []
  const as = account ? `, signed in as “${findNamed(accounts, account)?.name ?? account}”` : ''
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <ItemList label="Start and purpose">
        <Item icon={Globe} name={<Templated>{`Starts at ${url}${as}`}</Templated>} detail={intent}>
          <IconButton label="Edit the start and purpose" icon={Pencil} onClick={() => setOpen(true)} />
        </Item>
      </ItemList>
      {isOpen && <StartDialog {...editing} onClose={() => setOpen(false)} />}
    </>
  )
}
