import { parseQuietly } from '#main/base/json'
import type { Document } from '#main/base/store/document'
import { kindOf, WheelhouseError } from '#shared/errors'
import type { AccountPart } from '#shared/model/accounts'
import { findNamed } from '#shared/text/names'
import type { AccountSecrets } from './account-secrets.ts'
import { fingerprintOf, usernamesOf } from './usernames.ts'
import { seal, unseal } from './vault/cipher.ts'
import { AccountRecord, type Contents, type StoredAccount, type Removal } from './vault/contents.ts'
import type { VaultKey } from './vault/vault-key.ts'

const OLD_PREFIX: Record<AccountPart, string> = { password: 'credential-', signIn: 'login-' }

/** Builds the stored form of an account. The document's schema drops the usernames from its unsealed fields. */
const entryOf = (key: Buffer, record: AccountRecord, oldItems: string[]): StoredAccount => ({
  ...record,
  seal: seal(key, JSON.stringify(record)),
  oldItems,
})

/**
 * The accounts in vault.json. Anybody can edit that file, so once the key is available only the sealed copy of each
 * account is trusted. Without the key, a part can be removed but nothing else can change. Callers must make one change
 * at a time.
 */
export class AccountRecords {
  readonly #contents: Document<Contents>
  readonly #key: VaultKey
  readonly #secrets: AccountSecrets
  readonly #unsealed = new Map<string, AccountRecord>()
  /** Why an account could not be unsealed or migrated. */
  readonly #problems = new Map<string, unknown>()

  constructor(contents: Document<Contents>, key: VaultKey, secrets: AccountSecrets) {
    this.#contents = contents
    this.#key = key
    this.#secrets = secrets
  }

  get all(): AccountRecord[] {
    return this.#entries.map((entry) => {
      const record = this.#unsealed.get(entry.id)
      if (!record) return entry
      return { ...record, password: entry.password && record.password, signIn: entry.signIn && record.signIn }
    })
  }

  get damage(): string | null {
    return this.#contents.damage
  }

  get removals(): Removal[] {
    return this.#contents.data.removals
  }

  isAuthentic({ id }: AccountRecord): boolean {
    return this.#unsealed.has(id)
  }

  assertAuthentic(record: AccountRecord): void {
    if (!this.isAuthentic(record)) throw this.#problems.get(record.id)
  }

  /** Unseals the accounts, and migrates those of format 1. One that is damaged does not hold up the others. */
  async open(): Promise<void> {
    const closed = this.#contents.stored.accounts.filter(({ id }) => !this.#unsealed.has(id))
    if (closed.length === 0) return
    const key = await this.#key.get()
    const opened = new Map<string, AccountRecord>()
    for (const entry of closed) {
      try {
        opened.set(entry.id, entry.seal ? recordIn(key, entry) : await this.#secrets.migrate(entry))
      } catch (error) {
        if (kindOf(error) === 'unavailable') throw error
        this.#problems.set(entry.id, error)
      }
    }
    if (closed.some(({ id, seal }) => !seal && opened.has(id)))
      await this.#update((entry) => {
        const record = opened.get(entry.id)
        return record && !entry.seal ? entryOf(key, record, entry.oldItems) : entry
      })
    for (const [id, record] of opened) this.#unsealed.set(id, record)

    // The old items go last, so that a crash at any point loses nothing.
    const migrated = this.#entries.filter(({ id, oldItems }) => opened.has(id) && oldItems.length > 0)
    for (const item of migrated.flatMap(({ oldItems }) => oldItems)) await this.#secrets.deleteOld(item)
    if (migrated.length > 0) await this.#update((entry) => (opened.has(entry.id) ? { ...entry, oldItems: [] } : entry))
  }

  async assertWritable(): Promise<void> {
    await this.#key.get()
  }

  async put(record: AccountRecord): Promise<void> {
    const oldItems = this.#entries.find(({ id }) => id === record.id)?.oldItems ?? []
    const entry = entryOf(await this.#key.get(), record, oldItems)
    await this.#contents.update((contents) => ({
      ...contents,
      accounts: [...contents.accounts.filter(({ id }) => id !== record.id), entry],
    }))
    this.#unsealed.set(record.id, record)
  }

  /**
   * Removes parts of an account, and needs no key. The secrets are deleted first, so that none is left behind unlisted.
   * An account with no parts left is removed.
   */
  async remove(record: AccountRecord, parts: AccountPart[], { wasInUse = false } = {}): Promise<void> {
    const { id, name, formerNames } = record
    const isOfParts = (item: string): boolean => parts.some((part) => item.startsWith(OLD_PREFIX[part]))
    const losesPassword = record.password !== null && parts.includes('password')
    // The sign-in goes first, since a profile that is open elsewhere refuses to.
    if (parts.includes('signIn')) await this.#secrets.deleteSignIn(record)
    if (losesPassword) await this.#secrets.deletePassword(record)
    const oldItems = this.#entries.find((entry) => entry.id === id)?.oldItems ?? []
    for (const item of oldItems.filter(isOfParts)) await this.#secrets.deleteOld(item)

    const earlier = this.removals.find((each) => each.id === id)
    const removal: Removal = {
      id,
      name,
      formerNames,
      origins: (losesPassword ? record.password?.origins : earlier?.origins) ?? [],
      users: Object.values(usernamesOf(record)).map(fingerprintOf),
      wasInUse,
      at: new Date().toISOString(),
    }
    const emptied = Object.fromEntries(parts.map((part) => [part, null]))
    await this.#contents.update((contents) => ({
      ...contents,
      accounts: contents.accounts
        .map((entry) =>
          entry.id === id ? { ...entry, ...emptied, oldItems: oldItems.filter((item) => !isOfParts(item)) } : entry,
        )
        .filter((entry) => entry.password ?? entry.signIn),
      removals: [removal, ...contents.removals.filter((each) => each.id !== id && !findNamed([removal], each.name))],
    }))
  }

  get #entries(): StoredAccount[] {
    return this.#contents.data.accounts
  }

  #update(change: (entry: StoredAccount) => StoredAccount): Promise<void> {
    return this.#contents.update((contents) => ({ ...contents, accounts: contents.accounts.map(change) }))
  }
}

function recordIn(key: Buffer, { id, name, seal: sealed }: StoredAccount): AccountRecord {
  const record = parseQuietly((sealed && unseal(key, sealed)) ?? '', AccountRecord)
  if (record?.id === id) return record
  const remedy = 'Restore the vault from a backup, or remove the account and add it again.'
  throw new WheelhouseError('failed', `The account "${name}" is damaged, or was changed outside Wheelhouse. ${remedy}`)
}
