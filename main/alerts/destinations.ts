import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { z } from 'zod'
import type { Vault } from '#main/accounts/vault/vault'
import { Changes } from '#main/base/changes'
import { parseQuietly } from '#main/base/json'
import { SerialQueue } from '#main/base/queues'
import { Document, type Format } from '#main/base/store/document'
import { explainIssues, refuse } from '#shared/errors'
import { DestinationName, DestinationSettings, ShownSettings } from '#shared/model/alerts'
import { findNamed } from '#shared/text/names'
import type { OpenDestination } from './channels/channel.ts'

const MOST_DESTINATIONS = 20

const StoredDestination = z.object({
  id: z.uuid(),
  name: DestinationName,
  /** Only for lists. What counts is sealed, so that editing this cannot send a password elsewhere. */
  shown: ShownSettings,
  /** All of its settings. Null while they are kept unprotected. */
  sealed: z.string().nullable(),
})
export type StoredDestination = z.infer<typeof StoredDestination>

const DESTINATIONS: Format<StoredDestination[]> = {
  version: 1,
  schema: z.array(StoredDestination),
  initial: [],
  standIn: [],
}

/** By id. They have a file of their own, which no backup holds. */
const UNPROTECTED: Format<Record<string, DestinationSettings>> = {
  version: 1,
  schema: z.record(z.uuid(), DestinationSettings),
  initial: {},
}

type Documents = [Document<StoredDestination[]>, Document<Record<string, DestinationSettings>>]

const shownOf = (settings: DestinationSettings): ShownSettings =>
  ShownSettings.parse(settings.kind === 'webhook' ? { ...settings, host: new URL(settings.url).host } : settings)

const serverOf = (settings: DestinationSettings): string =>
  settings.kind === 'email' ? settings.host : new URL(settings.kind === 'ntfy' ? settings.server : settings.url).origin

/** A password or a token opens an account, and so is never stored without the vault. */
const opensAccount = (settings: DestinationSettings): boolean =>
  Boolean(('password' in settings && settings.password) || ('token' in settings && settings.token))

/** A saved password or token goes only to the server that it was given for. */
function checkSecretStays(
  saved: DestinationSettings,
  changes: Record<string, unknown>,
  next: DestinationSettings,
): void {
  const secret = saved.kind === 'email' ? 'password' : 'token'
  if (opensAccount(next) && changes[secret] === undefined && serverOf(next) !== serverOf(saved))
    refuse(`Enter the ${secret} again. A saved one is never sent to another server.`)
}

/** The places that alerts go to, with their secrets under the vault. */
export class Destinations {
  readonly changes = new Changes()
  readonly #vault: Vault
  readonly #all: Documents[0]
  readonly #unprotected: Documents[1]
  readonly #edits = new SerialQueue()

  private constructor(vault: Vault, [all, unprotected]: Documents) {
    this.#vault = vault
    this.#all = all
    this.#unprotected = unprotected
  }

  static async open(dataFolder: string, vault: Vault): Promise<Destinations> {
    const documents = await Promise.all([
      Document.openAtStart(join(dataFolder, 'destinations.json'), DESTINATIONS),
      Document.openAtStart(join(dataFolder, 'alerts', 'unprotected.json'), UNPROTECTED),
    ])
    return new Destinations(vault, documents)
  }

  get damage(): string | null {
    return this.#all.damage
  }

  list(): StoredDestination[] {
    return this.#all.data
  }

  named(name: string): StoredDestination {
    return findNamed(this.#all.stored, name) ?? refuse(`There is no destination "${name}".`)
  }

  /** With its secrets. Rejects while the vault is locked. */
  async open(id: string): Promise<OpenDestination> {
    const { name, sealed } = this.list().find((each) => each.id === id) ?? refuse('That destination has been removed.')
    const settings =
      sealed === null
        ? this.#unprotected.stored[id]
        : parseQuietly((await this.#vault.values.open(sealed, `The destination "${name}"`)).value, DestinationSettings)
    if (!settings) refuse(`The address of "${name}" is not on this computer. Remove it, and add it again.`)
    return { ...settings, id, name }
  }

  add(name: string, settings: DestinationSettings): Promise<void> {
    return this.#edits.add(() => {
      const all = this.#all.stored
      if (findNamed(all, name)) refuse(`There is a destination "${name}" already. Remove it, or choose another name.`)
      if (all.length >= MOST_DESTINATIONS) refuse(`There can be ${MOST_DESTINATIONS} destinations. Remove one first.`)
      return this.#store(randomUUID(), name, settings)
    })
  }

  /** As it would be with these settings, without storing them. What is left out stays, and null removes a setting. */
  async draft(name: string | undefined, changes: Record<string, unknown>): Promise<OpenDestination> {
    const saved = name === undefined ? undefined : await this.open(this.named(name).id)
    const given = Object.entries(changes).filter(([, value]) => value !== undefined)
    const merged = Object.entries({ ...saved, ...Object.fromEntries(given), kind: saved?.kind ?? changes.kind })
    const { data, error } = DestinationSettings.safeParse(
      Object.fromEntries(merged.filter(([, value]) => value !== null)),
    )
    const settings = data ?? refuse(explainIssues(error))
    if (saved) checkSecretStays(saved, changes, settings)
    return { ...settings, id: saved?.id ?? randomUUID(), name: saved?.name ?? 'test' }
  }

  change(wanted: string, changes: Record<string, unknown>): Promise<void> {
    return this.#edits.add(async () => {
      const { id, name, ...settings } = await this.draft(wanted, changes)
      await this.#store(id, name, settings)
    })
  }

  remove(name: string): Promise<void> {
    return this.#edits.add(async () => {
      const { id } = this.named(name)
      await this.#all.update((all) => all.filter((each) => each.id !== id))
      await this.#dropUnprotected(id)
      this.changes.notify()
    })
  }

  /** Seals those that were added before there was a vault. It does nothing while that is still so, or it is locked. */
  sealSecrets(): Promise<void> {
    return this.#edits.add(async () => {
      for (const { id, name, sealed } of this.#vault.isSetUp ? this.list() : [])
        if (sealed === null)
          await this.open(id)
            .then((settings) => this.#store(id, name, DestinationSettings.parse(settings)))
            .catch(() => {})
    })
  }

  async close(): Promise<void> {
    await this.#edits.settled
  }

  async #store(id: string, name: string, settings: DestinationSettings): Promise<void> {
    const canBeBare = !opensAccount(settings) && (await this.#vault.status()).state === 'needs_passphrase'
    const sealed = canBeBare
      ? null
      : await this.#vault.values.seal({ value: JSON.stringify(settings) }, `The way to reach "${name}"`)
    if (sealed === null) await this.#unprotected.update((all) => ({ ...all, [id]: settings }))
    const stored = { id, name, shown: shownOf(settings), sealed }
    await this.#all.update((all) =>
      all.some((each) => each.id === id) ? all.map((each) => (each.id === id ? stored : each)) : [...all, stored],
    )
    if (sealed !== null) await this.#dropUnprotected(id)
    this.changes.notify()
  }

  async #dropUnprotected(id: string): Promise<void> {
    if (!this.#unprotected.damage && id in this.#unprotected.data)
      await this.#unprotected.update((all) => Object.fromEntries(Object.entries(all).filter(([key]) => key !== id)))
  }
}
