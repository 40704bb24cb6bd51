import { join } from 'node:path'
import type { z } from 'zod'
import { parseQuietly } from '#main/base/json'
import { WheelhouseError } from '#shared/errors'
import { LARGEST_ITEM_BYTES } from './keychain.ts'
import type { SealedFiles } from './sealed-files.ts'
import { explainKeychain, type VaultKey } from './vault-key.ts'

/**
 * Small secrets. Each is an item of the keychain, or else a sealed file: where the vault has a passphrase, or the
 * secret is too large. Should a crash leave both, the file counts.
 */
export class VaultItems {
  readonly #folder: string
  readonly #key: VaultKey
  readonly #files: SealedFiles

  constructor(folder: string, key: VaultKey, files: SealedFiles) {
    this.#folder = folder
    this.#key = key
    this.#files = files
  }

  /** Reads an item that must exist. `subject` and `remedy` make the error if it does not. */
  async get<Data>(name: string, schema: z.ZodType<Data>, subject: string, remedy: string): Promise<Data> {
    await this.#key.get()
    const filed = await this.#files.read(this.#path(name), schema, remedy)
    if (filed !== null) return filed
    const { keychain } = this.#key
    const data = parseQuietly((await keychain?.get(name).catch(explainKeychain)) ?? '', schema)
    if (data !== undefined) return data
    const place = keychain ? 'the system keychain' : this.#folder
    throw new WheelhouseError('failed', `${subject} is missing from ${place}. Restore it from a backup, or ${remedy}.`)
  }

  async set(name: string, json: unknown): Promise<void> {
    await this.#key.get()
    const { keychain } = this.#key
    const text = JSON.stringify(json)
    if (keychain && Buffer.byteLength(text) <= LARGEST_ITEM_BYTES) {
      await keychain.set(name, text).catch(explainKeychain)
      await this.#files.remove(this.#path(name))
    } else {
      await this.#files.write(this.#path(name), json)
      await keychain?.delete(name).catch(explainKeychain)
    }
  }

  async delete(name: string): Promise<void> {
    await this.#key.keychain?.delete(name).catch(explainKeychain)
    await this.#files.remove(this.#path(name))
  }

  #path(name: string): string {
    return join(this.#folder, `${name}.sealed`)
  }
}
