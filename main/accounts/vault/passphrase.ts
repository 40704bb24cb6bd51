import { randomBytes, scrypt } from 'node:crypto'
import { z } from 'zod'
import { KEY_BYTES } from './cipher.ts'

export const PASSPHRASE_VARIABLE = 'WHEELHOUSE_VAULT_KEY'

/** Kept with the vault, so that new vaults can be made costlier without locking out old ones. */
export const Derivation = z.object({ salt: z.base64(), N: z.int().min(2), r: z.int().min(1), p: z.int().min(1) })
export type Derivation = z.infer<typeof Derivation>

/** OWASP's cost for scrypt, which takes 128 MB. */
export function newDerivation(): Derivation {
  return { salt: randomBytes(16).toString('base64'), N: 2 ** 17, r: 8, p: 1 }
}

export function deriveKey(passphrase: string, { salt, ...cost }: Derivation): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // Keyboards and systems differ in how they spell an accented letter.
    const text = passphrase.normalize('NFKC')
    scrypt(text, Buffer.from(salt, 'base64'), KEY_BYTES, { ...cost, maxmem: 2 ** 30 }, (error, key) =>
      error ? reject(error) : resolve(key),
    )
  })
}

/** Takes it out of the environment, so that no browser or other child process inherits it. */
export function takePassphrase(): string | undefined {
  const passphrase = process.env[PASSPHRASE_VARIABLE]
  delete process.env[PASSPHRASE_VARIABLE]
  return passphrase || undefined
}
