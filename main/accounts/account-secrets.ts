import { join } from 'node:path'
import { z } from 'zod'
import { erase } from '#main/base/store/files'
import { WheelhouseError } from '#shared/errors'
import { CredentialSecrets } from '#shared/model/accounts'
import { SiteState } from './site-state/site-state.ts'
import type { AccountRecord, StoredAccount } from './vault/contents.ts'
import type { VaultItems } from './vault/items.ts'
import type { SealedFiles } from './vault/sealed-files.ts'
import type { VaultKey } from './vault/vault-key.ts'

type Owner = Pick<AccountRecord, 'id' | 'name'>

/** A password that a run has made, until the site accepts it. From then on it is the old one. */
const Spare = z.object({ password: z.string(), isNew: z.boolean() })
export type Spare = z.infer<typeof Spare>

/** A password is stored with its origins, so that not even an older vault.json can send it elsewhere. */
const BoundPassword = z.object({
  origins: z.array(z.string()),
  secrets: CredentialSecrets,
  spare: Spare.optional(),
})
export type BoundPassword = z.infer<typeof BoundPassword>

const passwordRemedy = (name: string): string => `remove the password of "${name}" and enter it again`
const signInRemedy = (name: string): string => `forget the sign-in of "${name}" and sign in again`

function withoutExpired(state: SiteState): SiteState {
  const now = Date.now() / 1000
  return { ...state, cookies: state.cookies.filter(({ expires }) => expires === -1 || expires > now) }
}

/** The passwords and the saved sign-ins. Each names its account, so that one cannot be put in the place of another. */
export class AccountSecrets {
  readonly #folder: string
  readonly #items: VaultItems
  readonly #files: SealedFiles
  readonly #key: VaultKey
  /** Replaced by whoever runs browsers on the profiles, and so has to close one first. */
  eraseProfile = erase

  constructor(folder: string, items: VaultItems, files: SealedFiles, key: VaultKey) {
    this.#key = key
    this.#folder = folder
    this.#items = items
    this.#files = files
  }

  readPassword({ id, name }: Owner): Promise<BoundPassword> {
    return this.#password(`password-${id}`, BoundPassword.extend({ account: z.literal(id) }), name)
  }

  writePassword({ id }: Owner, password: BoundPassword): Promise<void> {
    return this.#items.set(`password-${id}`, { ...password, account: id })
  }

  deletePassword({ id }: Owner): Promise<void> {
    return this.#items.delete(`password-${id}`)
  }

  async readSignIn({ id, name }: Owner): Promise<SiteState> {
    const { state } = await this.#signIn(`sign-in-${id}`, z.object({ account: z.literal(id), state: SiteState }), name)
    return withoutExpired(state)
  }

  writeSignIn({ id }: Owner, state: SiteState): Promise<void> {
    // What could not be read back must never be written.
    return this.#files.write(this.#path(`sign-in-${id}`), {
      account: id,
      state: withoutExpired(SiteState.parse(state)),
    })
  }

  profileOf({ id }: Owner): { path: string; hasKeychain: boolean } {
    return { path: join(this.#folder, `profile-${id}`), hasKeychain: Boolean(this.#key.keychain) }
  }

  async deleteSignIn({ id, name }: Owner): Promise<void> {
    await this.eraseProfile(this.profileOf({ id, name }).path)
    return this.#files.remove(this.#path(`sign-in-${id}`))
  }

  /**
   * Copies the items of format 1 into bound ones, and returns the record. A bound item never reads as an old one, so
   * writing vault.json back in the old format gains nothing.
   */
  async migrate({ seal: _seal, oldItems: _oldItems, ...record }: StoredAccount): Promise<AccountRecord> {
    const { id, name, password, signIn } = record
    const secrets = password && (await this.#password(`credential-${id}`, CredentialSecrets, name))
    const state = signIn && (await this.#signIn(`login-${signIn.id}`, SiteState, name))
    if (password && secrets) await this.writePassword(record, { origins: password.origins, secrets })
    if (state) await this.writeSignIn(record, state)
    return { ...record, password: password && { ...password, username: secrets?.username } }
  }

  /** Deletes an item of format 1, where only credentials were kept in the keychain. */
  deleteOld(item: string): Promise<void> {
    return item.startsWith('credential-') ? this.#items.delete(item) : this.#files.remove(this.#path(item))
  }

  #password<Data>(item: string, schema: z.ZodType<Data>, name: string): Promise<Data> {
    return this.#items.get(item, schema, `The password of "${name}"`, passwordRemedy(name))
  }

  async #signIn<Data>(item: string, schema: z.ZodType<Data>, name: string): Promise<Data> {
    const path = this.#path(item)
    const data = await this.#files.read(path, schema, signInRemedy(name))
    if (data !== null) return data
    throw new WheelhouseError('failed', `${path} is missing. Restore it from a backup, or ${signInRemedy(name)}.`)
  }

  #path(item: string): string {
    return join(this.#folder, `${item}.sealed`)
  }
}
