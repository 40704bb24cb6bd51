/** An account as the commands show it. */

import { type Account, type CredentialSummary, type LoginSummary, SavedPassword } from '#shared/model/accounts'
import type { AccountRecord } from './vault/contents.ts'

export const originsOf = ({ password, signIn }: AccountRecord): string[] => [
  ...new Set([...(password?.origins ?? []), ...(signIn?.origins ?? [])]),
]

export function asAccount(record: AccountRecord): Account {
  const { name, formerNames, terms, password, signIn } = record
  return {
    name,
    formerNames,
    username: password?.username ?? Object.values(signIn?.usernames ?? {})[0] ?? null,
    origins: originsOf(record),
    terms,
    password: password && SavedPassword.parse(password),
    signIn: signIn && { origins: signIn.origins, inProfile: signIn.inProfile, updatedAt: signIn.updatedAt },
  }
}

/** The account's password as a list of one, or an empty list if it has none. */
export function asCredentials(record: AccountRecord): CredentialSummary[] {
  const { name, formerNames, password } = asAccount(record)
  return password ? [{ name, formerNames, ...password }] : []
}

/** The account's saved sign-in as a list of one, or an empty list if it has none. */
export function asLogins(record: AccountRecord): LoginSummary[] {
  const { name, formerNames, terms, signIn } = asAccount(record)
  return signIn ? [{ name: record.signIn?.spelling ?? name, formerNames, terms, ...signIn }] : []
}
