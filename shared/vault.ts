import { z } from 'zod'
import { WebAddress } from './address.ts'
import { ApprovalMode } from './approvals.ts'

/** Of a credential or a login. Letter case does not tell two names apart. */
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

/** What may be known of a credential without opening the vault. */
export const CredentialSummary = z.object({
  name: z.string(),
  origins: z.array(z.string()),
  hasTotp: z.boolean(),
  updatedAt: z.iso.datetime(),
})
export type CredentialSummary = z.infer<typeof CredentialSummary>

/** What the operator lets coding agents do with a login. */
export const LoginTerms = z.object({
  /** They can ask for more approvals than this, and never for fewer. */
  approve: ApprovalMode,
  /** Scripts run in its pages without asking. */
  scripts: z.boolean(),
})
export type LoginTerms = z.infer<typeof LoginTerms>

export const DEFAULT_TERMS: LoginTerms = { approve: 'ask', scripts: false }

export const LoginSummary = z.object({
  name: z.string(),
  /** The sites for which it is offered. */
  origins: z.array(z.string()),
  terms: LoginTerms.default(DEFAULT_TERMS),
  updatedAt: z.iso.datetime(),
})
export type LoginSummary = z.infer<typeof LoginSummary>

export const VaultStatus = z.discriminatedUnion('state', [
  z.object({ state: z.literal('open'), protection: z.enum(['keychain', 'passphrase']) }),
  /** It is under a passphrase, which has not been given yet. */
  z.object({ state: z.literal('locked') }),
  /** It is empty and there is no keychain, so a passphrase has to be chosen. */
  z.object({ state: z.literal('needs_passphrase'), problem: z.string() }),
  /** It is in a keychain that is locked or gone. */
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
})
export type ImportRow = z.infer<typeof ImportRow>

/** What could be kept of a takeover in which the person signed in. It lives in memory until they answer. */
export const SignInOffer = z.object({
  origin: z.string(),
  /** A name for the login. Null when the run has a login already, which is refreshed. */
  loginName: z.string().nullable(),
  /** Null when no password was typed, or the vault has it already. `replaces`: it is that credential's new password. */
  credential: z.object({ name: z.string(), username: z.string(), replaces: z.boolean() }).nullable(),
})
export type SignInOffer = z.infer<typeof SignInOffer>
