import { createHash, hkdfSync } from 'node:crypto'
import { z } from 'zod'
import { parseQuietly } from '#main/base/json'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import { KEY_ID_LENGTH } from '#shared/secrets'
import { IV_BYTES, seal, TAG_BYTES, unseal } from './cipher.ts'
import type { VaultKey } from './vault-key.ts'

/** `isProgramsOwn` marks a value that a program gave, and not the operator, so it need not be hidden from programs. */
const Content = z.object({ value: z.string(), isProgramsOwn: z.boolean().optional() })
export type SealedValue = z.infer<typeof Content>

const keyId = (key: Buffer): string =>
  Buffer.from(hkdfSync('sha256', key, '', 'id', KEY_ID_LENGTH))
    .toString('base64url')
    .slice(0, KEY_ID_LENGTH)

/** Encrypts single values into text that a routine, a schedule or a batch can hold in their place. */
export class SealedValues {
  readonly #key: VaultKey

  constructor(key: VaultKey) {
    this.#key = key
  }

  /** The nonce comes from the content, so that equal values give equal text, by which a batch knows its rows. */
  async seal(content: SealedValue, subject: string): Promise<string> {
    const key = await this.#key.get().catch((error: unknown) => {
      throw new WheelhouseError(
        kindOf(error),
        `${subject} is a secret, and is stored only under the vault. ${messageOf(error)}`,
      )
    })
    const text = JSON.stringify(content)
    const nonce = Buffer.from(hkdfSync('sha256', key, createHash('sha256').update(text).digest(), 'nonce', IV_BYTES))
    const { iv, tag, ciphertext } = seal(key, text, nonce)
    const bytes = Buffer.concat([iv, tag, ciphertext].map((part) => Buffer.from(part, 'base64')))
    return `{{sealed:${keyId(key)}${bytes.toString('base64url')}}}`
  }

  /** `subject` begins the error, if it cannot be opened. */
  async open(sealed: string, subject: string): Promise<SealedValue> {
    const bytes = Buffer.from(sealed.slice('{{sealed:'.length + KEY_ID_LENGTH, -'}}'.length), 'base64url')
    const part = (start: number, end?: number): string => bytes.subarray(start, end).toString('base64')
    const parts = {
      iv: part(0, IV_BYTES),
      tag: part(IV_BYTES, IV_BYTES + TAG_BYTES),
      ciphertext: part(IV_BYTES + TAG_BYTES),
    }
    const text = this.#key.exists ? unseal(await this.#key.get(), parts) : null
    const content = text === null ? undefined : parseQuietly(text, Content)
    if (content) return content
    throw new WheelhouseError('usage', `${subject} is damaged, or was kept in another vault. Give it again.`)
  }
}
