import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { openVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { type SignInInGoal, withAccount } from '#shared/secrets/in-goals'
import { originOf } from '#shared/text/address'

interface PasswordOfferProps {
  goal: string
  url: string
  found: SignInInGoal
  /** With the goal as it is to run. */
  onStart: (goal: string) => void
  onClose: () => void
}

/** Comes before a run whose goal seems to hold a password. */
export function PasswordOffer({ goal, url, found, onStart, onClose }: PasswordOfferProps): ReactNode {
  const [username, setUsername] = useState(found.username)
  const [password, setPassword] = useState(found.password)
  const [wishedName, setWishedName] = useState('')
  const origin = originOf(url)

  async function move(): Promise<void> {
    if (!(await openVault('The password will be kept in it.'))) throw new Error('The vault is locked.')
    const { name } = await call('accounts.store', { origin, username, password, name: wishedName.trim() || undefined })
    onStart(withAccount(goal, found, { name, password }))
  }

  return (
    <FormDialog
      title="This goal seems to hold a password"
      description={`Nothing has been sent yet. In an account, the password is typed only at ${origin}, and later runs and routines sign in by themselves. The model does not see it either way.`}
      action="Move it into an account"
      failure="The account was not saved"
      onSubmit={move}
      other={{ action: 'Just this once', onSubmit: () => onStart(goal) }}
      onClose={onClose}
    >
      <TextField label="Username" value={username} onChange={setUsername} />
      <Field stacked label="Password">
        {(control) => (
          <input {...control} type="password" value={password} onChange={(event) => setPassword(event.target.value)} />
        )}
      </Field>
      <TextField
        label="Name of the account"
        hint="Left empty, it is named after the username and the site."
        value={wishedName}
        onChange={setWishedName}
      />
    </FormDialog>
  )
}
