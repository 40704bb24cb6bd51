import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { openVault, retryUnlocked } from '#renderer/features/accounts/vault/unlocking.ts'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { DestinationName, DestinationSettings } from '#shared/model/alerts'

export const VAULT_NEED = 'The passwords and addresses for alerts are kept in it.'

/** What the list tells the dialog of any kind. */
export interface Editing {
  /** The destination's, or one to suggest for a new one. */
  name: string
  isNew: boolean
  onClose: () => void
}

interface DestinationDialogProps extends Editing {
  /** As in "Send alerts by e-mail". */
  title: string
  description?: ReactNode
  /** From the fields. A secret that is left out is kept, and null removes a setting. It throws what is wrong with them. */
  read: () => Record<string, unknown>
  children: ReactNode
}

/** Adds, changes and tests a destination, around the fields of its kind. */
export function DestinationDialog({ isNew, read, children, ...props }: DestinationDialogProps): ReactNode {
  const [name, setName] = useState(props.name)

  function complete(): DestinationSettings {
    const given = Object.entries(read()).filter(([, value]) => value !== null)
    return checked(DestinationSettings, Object.fromEntries(given) as DestinationSettings)
  }

  async function save(): Promise<void> {
    const settings = read()
    // Without a keychain it asks for a passphrase, since an address or a topic is a key too.
    if (!(await openVault(VAULT_NEED))) throw new Error('The vault is still locked.')
    if (isNew) await call('alerts.add', { settings: complete(), name: checked(DestinationName, name) })
    else await call('alerts.change', { name, settings })
  }

  const test = (): Promise<unknown> =>
    call('alerts.testSettings', isNew ? { settings: complete() } : { name, settings: read() })

  return (
    <FormDialog
      title={isNew ? props.title : `Change “${name}”`}
      description={props.description}
      action={isNew ? 'Add' : 'Save'}
      failure="It is not saved"
      onSubmit={() => retryUnlocked(VAULT_NEED, save)}
      trial={{
        action: 'Test',
        failure: 'The test failed',
        success: 'The test was sent. Check that it has arrived.',
        onTry: () => retryUnlocked(VAULT_NEED, test),
      }}
      onClose={props.onClose}
    >
      {children}
      {isNew && <TextField label="Name" hint="What it is called in the list." value={name} onChange={setName} />}
    </FormDialog>
  )
}
