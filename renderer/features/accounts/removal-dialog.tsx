import type { ReactNode } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { refreshQueries, useQuery } from '#renderer/engine/use-query.ts'
import { ConfirmRemoval } from '#renderer/features/dependents/dependents.tsx'
import { type Account, type AccountPart, dependentsOfAccount } from '#shared/model/accounts'

const REMOVALS = {
  all: {
    command: 'accounts.remove',
    title: 'Remove',
    action: 'Remove account',
    loss: 'Its password, one-time codes and saved sign-in are deleted for good. The site itself is not told.',
  },
  password: {
    command: 'credentials.remove',
    title: 'Remove the password of',
    action: 'Remove password',
    loss: 'Its password and one-time codes are deleted for good. It stays signed in for as long as the site allows.',
  },
  signIn: {
    command: 'logins.forget',
    title: 'Forget the sign-in of',
    action: 'Forget sign-in',
    loss: 'The next run starts signed out. The site itself is not told.',
  },
} as const

export interface Removal {
  account: Account
  part: AccountPart | 'all'
}

export function RemovalDialog({ account, part, onClose }: Removal & { onClose: () => void }): ReactNode {
  const { name } = account
  const { command, title, action, loss } = REMOVALS[part]
  const { data: uses, error } = useQuery('accounts.uses', { name })
  return (
    <ConfirmRemoval
      title={`${title} “${name}”?`}
      action={action}
      dependents={{ data: uses && dependentsOfAccount(account, uses, part), error }}
      onConfirm={() => call(command, { name }).finally(refreshQueries)}
      onClose={onClose}
    >
      {loss}
      {account.signIn?.inProfile &&
        part !== 'password' &&
        ' Its browser profile is deleted too, with any passkeys that only it holds.'}
    </ConfirmRemoval>
  )
}
