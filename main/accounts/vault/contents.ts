import { z } from 'zod'
import type { Format } from '#main/base/store/document'
import { Account, DEFAULT_TERMS, SavedPassword, SavedSignIn, Terms } from '#shared/model/accounts'
import { Provider } from '#shared/model/settings'
import { findNamed } from '#shared/text/names'
import { Sealed } from './cipher.ts'
import { Derivation } from './passphrase.ts'

/** Where the key comes from. Only the right one opens `check`, which tells a wrong key from a damaged file. */
const Protection = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('keychain'), id: z.uuid(), check: Sealed }),
  // The key is derived from the passphrase. In a vault restored from a backup, the derived key unseals `key` instead.
  z.object({ kind: z.literal('passphrase'), scrypt: Derivation, check: Sealed, key: Sealed.optional() }),
])
export type Protection = z.infer<typeof Protection>

const ListedSignIn = SavedSignIn.extend({
  /** Changes whenever the sign-in is replaced, so that a run which began with an earlier one does not overwrite it. */
  id: z.uuid(),
  /** The sign-in's name in format 1, if its letter case differed from the account's. */
  spelling: z.string().optional(),
  /** A run has signed in to its profile under another username. */
  hasOtherUser: z.literal(true).optional(),
})

const Listing = Account.pick({ name: true, formerNames: true, terms: true }).extend({
  id: z.uuid(),
  password: SavedPassword.nullable(),
  signIn: ListedSignIn.nullable(),
})

/** All of an account but its secrets. The usernames are absent until the vault is open. */
export const AccountRecord = Listing.extend({
  password: SavedPassword.extend({ username: z.string().optional() }).nullable(),
  signIn: ListedSignIn.extend({ usernames: z.record(z.string(), z.string()).optional() }).nullable(),
})
export type AccountRecord = z.infer<typeof AccountRecord>

/** The plain fields only serve to list a locked vault. What counts is the record in `seal`. */
const StoredAccount = Listing.extend({
  /** Null until an account of format 1 is migrated, which needs the key. */
  seal: Sealed.nullable(),
  /** The names of its items in format 1, until they are deleted. */
  oldItems: z.array(z.string().regex(/^(credential|login)-[\da-f-]{36}$/)).default([]),
})
export type StoredAccount = z.infer<typeof StoredAccount>

/** An account, or a part of one, that the operator has removed. */
const Removal = Listing.pick({ id: true, name: true, formerNames: true }).extend({
  /** The origins of its password, if that was removed. */
  origins: z.array(z.string()),
  /** The fingerprints of its usernames. */
  users: z.array(z.string()),
  /** A routine, a schedule or a batch still named it. */
  wasInUse: z.boolean().optional(),
  at: z.iso.datetime(),
})
export type Removal = z.infer<typeof Removal>

const common = {
  /** Null until something is first stored. It never changes after that. */
  protection: Protection.nullable(),
  apiKeys: z.array(Provider),
}

/** All that is known of a vault without its key. It shows no secret and no username. */
const Contents = z.object({ ...common, accounts: z.array(StoredAccount), removals: z.array(Removal) })
export type Contents = z.infer<typeof Contents>

const named = { id: z.uuid(), name: z.string() }
const Format1 = z.object({
  ...common,
  credentials: z.array(SavedPassword.extend(named)),
  logins: z.array(SavedSignIn.extend({ ...named, terms: Terms.default(DEFAULT_TERMS) })),
})

/**
 * A credential and a login become one account only if they have one name, which must go on standing for both. Format 1
 * does not say who a login is, so that stays unknown until somebody signs in again.
 */
function fromFormat1({ credentials, logins, ...rest }: z.infer<typeof Format1>): Contents {
  const accounts = credentials.map(({ id, name, ...password }): StoredAccount => {
    const oldItems = [`credential-${id}`]
    return { id, name, formerNames: [], terms: DEFAULT_TERMS, password, signIn: null, seal: null, oldItems }
  })
  for (const { name, terms, ...signIn } of logins) {
    const item = `login-${signIn.id}`
    const namesake = findNamed(accounts, name)
    const spelling = namesake?.name === name ? undefined : name
    if (namesake)
      Object.assign(namesake, { terms, signIn: { ...signIn, spelling }, oldItems: [...namesake.oldItems, item] })
    else
      accounts.push({
        id: signIn.id,
        name,
        formerNames: [],
        terms,
        password: null,
        signIn,
        seal: null,
        oldItems: [item],
      })
  }
  return { ...rest, accounts, removals: [] }
}

const EMPTY: Contents = { protection: null, accounts: [], removals: [], apiKeys: [] }

export const CONTENTS: Format<Contents> = {
  version: 2,
  schema: z.union([Contents, Format1.transform(fromFormat1)]),
  initial: EMPTY,
  // Lets runs that need no account go ahead. Whatever opens the vault reads the stored file, and so fails.
  standIn: EMPTY,
  remedy: 'Restore a backup that has your accounts, or move its whole folder away to start with an empty vault.',
}
