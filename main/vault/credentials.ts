import { randomUUID } from 'node:crypto'
import type { z } from 'zod'
import type { Document } from '#main/store/document'
import type { InputOf } from '#shared/commands'
import { explainIssues, WheelhouseError } from '#shared/errors'
import { CredentialOrigins, CredentialSecrets, type CredentialSummary, VaultName } from '#shared/vault'
import type { Contents } from './contents.ts'
import type { Items } from './items.ts'
import { byName, findNamed, foldName, hostName, namer } from './names.ts'
import type { Redactor } from './redactor.ts'
import { parseSeed } from './totp.ts'
import { Turns } from './turns.ts'

type Entry = Contents['credentials'][number]

const Credential = CredentialSecrets.extend({ name: VaultName, origins: CredentialOrigins })
export type Credential = z.output<typeof Credential>

const itemName = (id: string): string => `credential-${id}`
const summaryOf = ({ id: _id, ...summary }: Entry): CredentialSummary => summary

/** Throws for one that cannot be stored, and never quotes it. A blank seed is no seed. */
export function checkCredential(given: z.input<typeof Credential>): Credential {
  const { data, error } = Credential.safeParse(given)
  if (error) throw new WheelhouseError('usage', explainIssues(error))
  const totp = data.totp?.trim() || null
  if (totp !== null) parseSeed(totp)
  return { ...data, origins: [...new Set(data.origins)], totp }
}

/** Usernames, passwords and TOTP seeds, each bound to its origins. */
export class Credentials {
  readonly #contents: Document<Contents>
  readonly #items: Items
  readonly #redactor: Redactor
  readonly #turns = new Turns()

  constructor(contents: Document<Contents>, items: Items, redactor: Redactor) {
    this.#contents = contents
    this.#items = items
    this.#redactor = redactor
  }

  list(): CredentialSummary[] {
    return this.#contents.data.credentials.map(summaryOf).sort(byName)
  }

  find(name: string): CredentialSummary | undefined {
    const entry = findNamed(this.#contents.data.credentials, name)
    return entry && summaryOf(entry)
  }

  freeName(origin: string): string {
    return namer(this.#contents.data.credentials)(hostName(origin))
  }

  /** For use in a page. From now on the redactor hides the password and the seed. */
  async read(name: string): Promise<CredentialSecrets> {
    const secrets = await this.peek(name)
    this.#redactor.add(secrets.password)
    if (secrets.totp !== null)
      for (const form of [secrets.totp, parseSeed(secrets.totp).base32]) this.#redactor.add(form)
    return secrets
  }

  /** For comparing, inside the engine. The redactor is not told: hiding hundreds of passwords would garble pages. */
  peek(name: string): Promise<CredentialSecrets> {
    return this.#turns.take(foldName(name), () => this.#secrets(this.#entry(name)))
  }

  add(given: InputOf<'credentials.add'>): Promise<void> {
    return this.#turns.take(foldName(given.name), async () => {
      const credential = checkCredential(given)
      const taken = this.find(credential.name)
      if (taken)
        throw new WheelhouseError(
          'usage',
          `There is a credential "${taken.name}" already. Change it, or use another name.`,
        )
      await this.#store(randomUUID(), credential)
    })
  }

  /** What is left out stays as it is. */
  change({ name, origins, username, password, totp }: InputOf<'credentials.change'>): Promise<void> {
    return this.#turns.take(foldName(name), async () => {
      const entry = this.#entry(name)
      const old = await this.#secrets(entry)
      const credential = checkCredential({
        name: entry.name,
        origins: origins ?? entry.origins,
        username: username ?? old.username,
        password: password ?? old.password,
        totp: totp === undefined ? old.totp : totp,
      })
      await this.#store(entry.id, credential)
    })
  }

  /** The secrets go first, so that none is left behind unlisted. */
  remove(name: string): Promise<void> {
    return this.#turns.take(foldName(name), async () => {
      const { id } = this.#entry(name)
      await this.#items.delete(itemName(id))
      await this.#relist(id, [])
    })
  }

  settled(): Promise<void> {
    return this.#turns.settled()
  }

  #entry(name: string): Entry {
    const entry = findNamed(this.#contents.data.credentials, name)
    if (entry) return entry
    throw new WheelhouseError('usage', `There is no credential "${name}".`)
  }

  #secrets({ id, name }: Entry): Promise<CredentialSecrets> {
    const remedy = `remove the credential "${name}" and add it again`
    return this.#items.get(itemName(id), CredentialSecrets, `The credential "${name}"`, remedy)
  }

  async #store(id: string, { name, origins, ...secrets }: Credential): Promise<void> {
    await this.#items.set(itemName(id), secrets)
    await this.#relist(id, [{ id, name, origins, hasTotp: secrets.totp !== null, updatedAt: new Date().toISOString() }])
  }

  #relist(id: string, entries: Entry[]): Promise<void> {
    return this.#contents.update((contents) => ({
      ...contents,
      credentials: [...contents.credentials.filter((entry) => entry.id !== id), ...entries],
    }))
  }
}
