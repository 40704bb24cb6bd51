import { z } from 'zod'
import { WebAddress } from '../text/address.ts'
import { ApprovalMode } from './approvals.ts'
import { Dependent } from './dependents.ts'

/** The name of an account. Letter case does not tell two names apart. */
export const VaultName = z
  .string()
  .trim()
  .max(64, 'Use at most 64 characters')
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@ -]*$/u,
    'Start with a letter or digit, and go on with those, spaces or . _ @ -',
  )

/** Any address of a site is taken, and its scheme, host and port are kept. */
export const Origin = WebAddress.transform((address) => new URL(address).origin)

export const CredentialSecrets = z.object({
  username: z.string().max(500),
  password: z.string().min(1, 'Enter the password').max(1000),
  /** The seed of its one-time codes: base32, or an `otpauth://` address. */
  totp: z.string().max(1000).nullable().default(null),
})
export type CredentialSecrets = z.infer<typeof CredentialSecrets>

export const CredentialOrigins = z.array(Origin).min(1, 'Name the site that it belongs to').max(50)

/** What the operator lets coding agents do with an account. */
export const Terms = z.object({
  /** The least strict approval mode that they may use. */
  approve: ApprovalMode,
  /** Scripts run in its pages without asking. */
  scripts: z.boolean(),
})
export type Terms = z.infer<typeof Terms>

export const DEFAULT_TERMS: Terms = { approve: 'ask', scripts: false }

const names = {
  name: z.string(),
  /** The account's names before it was renamed, which are still valid. */
  formerNames: z.array(z.string()).default([]),
}

export const SavedPassword = z.object({
  /** The only origins at which the password may be typed. */
  origins: z.array(z.string()),
  hasTotp: z.boolean(),
  /** A run has changed it, or tried to, and the other password is kept too. */
  hasSpare: z.literal(true).optional(),
  updatedAt: z.iso.datetime(),
})

/** The cookies and storage that keep an account signed in. */
export const SavedSignIn = z.object({
  /** The sign-in is offered for the sites of these origins. */
  origins: z.array(z.string()),
  /** It is kept in a browser profile of the account's own, in which its runs take turns. */
  inProfile: z.literal(true).optional(),
  updatedAt: z.iso.datetime(),
})

/** Who the operator is on a site. It has a password, a saved sign-in or both. */
export const Account = z.object({
  ...names,
  /** Null while the vault is locked, and for a sign-in in which no username was seen. */
  username: z.string().nullable(),
  /** The origins of both the password and the sign-in. */
  origins: z.array(z.string()),
  terms: Terms,
  password: SavedPassword.nullable(),
  signIn: SavedSignIn.nullable(),
})
export type Account = z.infer<typeof Account>

export const AccountPart = z.enum(['password', 'signIn'])
export type AccountPart = z.infer<typeof AccountPart>

/** Something that depends on an account, and on which parts of it. */
export const AccountUse = Dependent.omit({ effect: true }).extend({
  account: z.string(),
  parts: z.array(AccountPart),
  id: z.string(),
  routineId: z.string().optional(),
})
export type AccountUse = z.infer<typeof AccountUse>

/** What removing the account, or that part of it, does to what uses it. */
export function dependentsOfAccount(account: Account, uses: AccountUse[], part: AccountPart | 'all'): Dependent[] {
  const effect =
    part === 'signIn' && account.password
      ? 'It will start signed out, and sign in with the password.'
      : part === 'password' && account.signIn
        ? 'It will wait for you whenever it has to sign in.'
        : 'It will wait for you to sign in.'
  return uses
    .filter((use) => use.account === account.name && (part === 'all' || use.parts.includes(part)))
    .map(({ kind, name }) => ({ kind, name, effect }))
}

/** An account's password, as the `credentials` commands list it. */
export const CredentialSummary = SavedPassword.extend(names)
export type CredentialSummary = z.infer<typeof CredentialSummary>

/** An account's saved sign-in, as the `logins` commands list it. */
export const LoginSummary = SavedSignIn.extend({ ...names, terms: Terms })
export type LoginSummary = z.infer<typeof LoginSummary>

export const VaultStatus = z.discriminatedUnion('state', [
  z.object({ state: z.literal('open'), protection: z.enum(['keychain', 'passphrase']) }),
  /** The vault is under a passphrase, which has not been given yet. */
  z.object({ state: z.literal('locked') }),
  /** The vault is empty and there is no keychain, so a passphrase has to be chosen. */
  z.object({ state: z.literal('needs_passphrase'), problem: z.string() }),
  /** The vault is in a keychain that is locked or gone. */
  z.object({ state: z.literal('unavailable'), problem: z.string() }),
])
export type VaultStatus = z.infer<typeof VaultStatus>

export const MAX_IMPORT_BYTES = 5 * 2 ** 20

/** One row of a password manager's export, without its secrets. */
export const ImportRow = z.object({
  row: z.int(),
  /** The name that it would get, which is free. */
  name: z.string(),
  origins: z.array(z.string()),
  username: z.string(),
  hasTotp: z.boolean(),
  /** Why it cannot be imported, if it cannot. */
  problem: z.string().nullable(),
  /** What is left out of it, or read differently, if it is imported. */
  remarks: z.array(z.string()).optional(),
})
export type ImportRow = z.infer<typeof ImportRow>

/** What could be kept of a takeover in which the person signed in. It lives in memory until they answer. */
export const SignInOffer = z.object({
  origin: z.string(),
  /** The account that has this username at this site already, if one does. */
  account: z.string().nullable(),
  /** The account to keep the sign-in in. Null when the run keeps it by itself. */
  loginName: z.string().nullable(),
  /** Null when no password was typed, or the vault has it already. `replaces`: it is that account's new password. */
  credential: z.object({ name: z.string(), username: z.string(), replaces: z.boolean() }).nullable(),
  /** Keeping the password lets it be typed at `origin`, which the account did not have. */
  addsAddress: z.boolean(),
})
export type SignInOffer = z.infer<typeof SignInOffer>

/** A run has met a sign-in form at `origin`, and these accounts are for another address of that site. */
export const AddressOffer = z.object({
  origin: z.string(),
  accounts: z.array(Account.pick({ name: true, username: true, origins: true })),
})
export type AddressOffer = z.infer<typeof AddressOffer>
