import { randomBytes } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { z } from 'zod'
import { Document } from '#main/base/store/document'
import type { Redactor } from '#main/secrets/redactor'
import type { VaultStatus } from '#shared/model/accounts'
import type { Restore } from '#shared/model/upkeep'
import { AccountRecords } from '../account-records.ts'
import { AccountSecrets } from '../account-secrets.ts'
import { Accounts } from '../accounts.ts'
import { KEY_BYTES } from './cipher.ts'
import { CONTENTS, type Contents } from './contents.ts'
import { VaultItems } from './items.ts'
import { takePassphrase } from './passphrase.ts'
import { adoptCopy, copyVault } from './portable.ts'
import { SavedApiKeys } from './saved-api-keys.ts'
import { SealedFiles } from './sealed-files.ts'
import { SealedValues } from './sealed-values.ts'
import { type KeySource, VaultKey } from './vault-key.ts'

/** The secrets of a data folder, under the system keychain or a passphrase. Only the folder's owner may open it. */
export class Vault {
  readonly accounts: Accounts
  readonly apiKeys: SavedApiKeys
  readonly values: SealedValues
  readonly #folder: string
  readonly #contents: Document<Contents>
  readonly #key: VaultKey
  readonly #files: SealedFiles

  private constructor(folder: string, contents: Document<Contents>, redactor: Redactor, opener: KeySource) {
    this.#folder = folder
    this.#contents = contents
    this.#key = new VaultKey(folder, contents, redactor, opener)
    this.#files = new SealedFiles(this.#key)
    const items = new VaultItems(folder, this.#key, this.#files)
    const secrets = new AccountSecrets(folder, items, this.#files, this.#key)
    this.accounts = new Accounts(new AccountRecords(contents, this.#key, secrets), secrets, redactor)
    this.values = new SealedValues(this.#key)
    this.apiKeys = new SavedApiKeys(contents, items)
  }

  /** Does not touch the keychain. */
  static open(dataFolder: string, redactor: Redactor, passphrase = takePassphrase()): Promise<Vault> {
    return Vault.#open(dataFolder, redactor, { passphrase })
  }

  /** Opens a throwaway vault in a new folder, under a key that exists only in memory. */
  static forOneUse(dataFolder: string, redactor: Redactor): Promise<Vault> {
    return Vault.#open(dataFolder, redactor, { key: randomBytes(KEY_BYTES) })
  }

  static async #open(dataFolder: string, redactor: Redactor, opener: KeySource): Promise<Vault> {
    const folder = join(dataFolder, 'vault')
    await mkdir(folder, { recursive: true, mode: 0o700 })
    return new Vault(folder, await Document.openAtStart(join(folder, 'vault.json'), CONTENTS), redactor, opener)
  }

  get damage(): string | null {
    return this.#contents.damage
  }

  /** Whether it has ever stored something that will outlast this process. */
  get isSetUp(): boolean {
    return this.#key.isKept
  }

  status(): Promise<VaultStatus> {
    return this.#key.status()
  }

  /** Rejects when the passphrase is wrong. */
  async unlock(passphrase: string): Promise<VaultStatus> {
    await this.#key.unlock(passphrase)
    if (!this.#key.keychain && !this.damage) await this.accounts.open()
    return this.status()
  }

  /** Encrypts JSON into a file. Writes to one path land in the order asked. */
  writeSealed(path: string, json: unknown): Promise<void> {
    return this.#files.write(path, json)
  }

  /** Null when there is no such file. */
  readSealed<Data>(path: string, schema: z.ZodType<Data>): Promise<Data | null> {
    return this.#files.read(path, schema)
  }

  /** Copies the vault to a new folder, under this passphrase. Does nothing if the vault has never stored anything. */
  async copyTo(folder: string, passphrase: string): Promise<void> {
    await this.close()
    const contents = this.#contents.stored
    if (contents.protection) await copyVault({ folder: this.#folder, contents, key: this.#key }, folder, passphrase)
  }

  /** Makes a folder from `copyTo` fit to take the place of this vault. */
  adopt(folder: string, passphrase: string): Promise<Restore['vault']> {
    return adoptCopy(folder, passphrase, this.#key.passphrase)
  }

  /** Waits for the writes in flight, which must not outlast the folder's lock. */
  async close(): Promise<void> {
    await Promise.all([this.accounts, this.apiKeys, this.#files].map((part) => part.settled()))
  }
}
