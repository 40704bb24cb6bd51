import { z } from 'zod'
import type { Format } from '#main/store/document'
import { Provider } from '#shared/settings'
import { CredentialSummary, LoginSummary } from '#shared/vault'
import { Sealed } from './cipher.ts'
import { Derivation } from './passphrase.ts'

/** Where the key comes from. Only the right one opens `check`, which tells a wrong key from a damaged file. */
const Protection = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('keychain'), id: z.uuid(), check: Sealed }),
  z.object({ kind: z.literal('passphrase'), scrypt: Derivation, check: Sealed }),
])
export type Protection = z.infer<typeof Protection>

/** All that is known of a vault without its key. It holds no secret and no username. */
const Contents = z.object({
  /** Null until something is first stored. It never changes after that. */
  protection: Protection.nullable(),
  credentials: z.array(CredentialSummary.extend({ id: z.uuid() })),
  logins: z.array(LoginSummary.extend({ id: z.uuid() })),
  apiKeys: z.array(Provider),
})
export type Contents = z.infer<typeof Contents>

export const CONTENTS: Format<Contents> = {
  version: 1,
  schema: Contents,
  initial: { protection: null, credentials: [], logins: [], apiKeys: [] },
}
