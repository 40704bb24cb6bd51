import { randomBytes, randomUUID } from 'node:crypto'
import { SerialQueue } from '#main/base/queues'
import type { Document } from '#main/base/store/document'
import type { Redactor } from '#main/secrets/redactor'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { VaultStatus } from '#shared/model/accounts'
import { KEY_BYTES, seal, unseal } from './cipher.ts'
import type { Contents, Protection } from './contents.ts'
import { Keychain, probeKeychain } from './keychain.ts'
import { deriveKey, newDerivation, PASSPHRASE_VARIABLE } from './passphrase.ts'

export const KEY_ITEM = 'key'
const CHECK = 'Wheelhouse'

type ByPassphrase = Extract<Protection, { kind: 'passphrase' }>

/** Adds what the user can do to an error of the keychain that holds a vault. */
export function explainKeychain(error: unknown): never {
  // libsecret keeps its session with a keyring that has ended, and keytar cannot make it open another.
  const remedy =
    'Nothing in the vault is lost. Unlock the keychain and try again, or start it and then restart Wheelhouse.'
  throw new WheelhouseError('unavailable', `${messageOf(error)} ${remedy}`, { cause: error })
}

/** If neither is given, the key comes from the keychain. */
export interface KeySource {
  passphrase?: string
  key?: Buffer
}

/** The one key of a vault. It is made when something is first stored, and never replaced. */
export class VaultKey {
  readonly #folder: string
  readonly #contents: Document<Contents>
  readonly #redactor: Redactor
  readonly #openings = new SerialQueue()
  /** Not verified until `#key` is set. */
  #passphrase: string | undefined
  #key: Buffer | undefined

  constructor(folder: string, contents: Document<Contents>, redactor: Redactor, source: KeySource) {
    this.#folder = folder
    this.#contents = contents
    this.#redactor = redactor
    this.#key = source.key
    if (source.passphrase !== undefined) this.#remember(source.passphrase)
  }

  get exists(): boolean {
    return this.#key !== undefined || this.isKept || this.#contents.damage !== null
  }

  /** Whether the key is stored, and so outlasts this process. */
  get isKept(): boolean {
    return this.#contents.data.protection !== null
  }

  /** The keychain that holds the vault, or null if the vault has a passphrase. */
  get keychain(): Keychain | null {
    const { protection } = this.#contents.data
    return protection?.kind === 'keychain' ? new Keychain(protection.id) : null
  }

  /** The passphrase that this engine was given, unless the vault is in a keychain. */
  get passphrase(): string | undefined {
    return this.keychain ? undefined : this.#passphrase
  }

  /** Sets the vault up, if it has never stored anything. */
  async get(): Promise<Buffer> {
    return (
      this.#key ??
      this.#openings.add(async () => {
        const { protection } = this.#contents.stored
        return (this.#key ??= await (protection ? this.#find(protection) : this.#create()))
      })
    )
  }

  async status(): Promise<VaultStatus> {
    if (this.#contents.damage) return { state: 'unavailable', problem: this.#contents.damage }
    const { protection } = this.#contents.data
    const kind = protection?.kind ?? (this.#passphrase === undefined ? 'keychain' : 'passphrase')
    try {
      // The keychain is asked afresh, since it may have been locked after it gave the key.
      if (kind === 'keychain') await (protection ? this.#find(protection) : probeKeychain())
      else if (protection) await this.get()
      return { state: 'open', protection: kind }
    } catch (error) {
      if (kind === 'passphrase') return { state: 'locked' }
      return { state: protection ? 'unavailable' : 'needs_passphrase', problem: messageOf(error) }
    }
  }

  /** A vault in the keychain has no use for a passphrase. An empty one holds on to the first that it is given. */
  unlock(passphrase: string): Promise<void> {
    return this.#openings.add(async () => {
      const { protection } = this.#contents.data
      if (protection?.kind === 'keychain') return
      if (protection) this.#key = await this.#derive(passphrase, protection)
      else if (passphrase !== (this.#passphrase ?? passphrase))
        throw new WheelhouseError('usage', 'Another passphrase has been chosen for this vault. Give that one.')
      this.#remember(passphrase)
    })
  }

  #remember(passphrase: string): void {
    this.#passphrase = passphrase
    this.#redactor.add(passphrase)
  }

  async #find(protection: Protection): Promise<Buffer> {
    if (protection.kind === 'passphrase') {
      if (this.#passphrase !== undefined) return this.#derive(this.#passphrase, protection)
      const remedy = `Enter its passphrase on the Accounts screen, or set ${PASSPHRASE_VARIABLE}.`
      throw new WheelhouseError('unavailable', `The vault is locked. ${remedy}`)
    }
    const stored = await new Keychain(protection.id).get(KEY_ITEM).catch(explainKeychain)
    const key = Buffer.from(stored ?? '', 'base64')
    if (unseal(key, protection.check) === CHECK) return key
    throw new WheelhouseError(
      'unavailable',
      `The system keychain does not hold the vault's key (the item "${KEY_ITEM}" of "Wheelhouse ${protection.id}"). ` +
        `Use the computer and account that made the vault, or restore the keychain. ${this.#startAfresh}`,
    )
  }

  async #derive(passphrase: string, protection: ByPassphrase): Promise<Buffer> {
    const key = await openWithPassphrase(passphrase, protection)
    if (key) return key
    const remedy = `Enter it again, or correct ${PASSPHRASE_VARIABLE}. A forgotten one cannot be recovered.`
    throw new WheelhouseError('usage', `The passphrase is wrong. ${remedy} ${this.#startAfresh}`)
  }

  get #startAfresh(): string {
    return `To start with an empty vault, close Wheelhouse and move ${this.#folder} away.`
  }

  async #create(): Promise<Buffer> {
    const random = randomBytes(KEY_BYTES)
    const [key, protection] =
      this.#passphrase === undefined ? [random, await keyInKeychain(random)] : await keyFromPassphrase(this.#passphrase)
    await this.#contents.update((contents) => ({ ...contents, protection }))
    return key
  }
}

async function keyFromPassphrase(passphrase: string): Promise<[Buffer, Protection]> {
  const scrypt = newDerivation()
  const key = await deriveKey(passphrase, scrypt)
  return [key, { kind: 'passphrase', scrypt, check: seal(key, CHECK) }]
}

export async function keyUnderPassphrase(key: Buffer, passphrase: string): Promise<Protection> {
  const scrypt = newDerivation()
  const wrapped = seal(await deriveKey(passphrase, scrypt), key.toString('base64'))
  return { kind: 'passphrase', scrypt, check: seal(key, CHECK), key: wrapped }
}

/** Null when the passphrase is wrong. */
export async function openWithPassphrase(passphrase: string, protection: ByPassphrase): Promise<Buffer | null> {
  const derived = await deriveKey(passphrase, protection.scrypt)
  const key = protection.key ? Buffer.from(unseal(derived, protection.key) ?? '', 'base64') : derived
  return unseal(key, protection.check) === CHECK ? key : null
}

export async function keyInKeychain(key: Buffer): Promise<Protection> {
  const id = randomUUID()
  await new Keychain(id).set(KEY_ITEM, key.toString('base64')).catch((error: unknown) => {
    const remedy = `Unlock it, or protect the vault with a passphrase: choose one on the Accounts screen, or set ${PASSPHRASE_VARIABLE}.`
    throw new WheelhouseError('unavailable', `${messageOf(error)} ${remedy}`, { cause: error })
  })
  return { kind: 'keychain', id, check: seal(key, CHECK) }
}
