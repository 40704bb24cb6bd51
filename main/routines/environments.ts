import { join } from 'node:path'
import { z } from 'zod'
import type { SealedValues } from '#main/accounts/vault/sealed-values'
import { Document, type Format } from '#main/base/store/document'
import { WheelhouseError } from '#shared/errors'
import { Environment, type Procedure } from '#shared/model/routines'
import { REDACTED } from '#shared/secrets'
import { secretsInAddresses, withAddressSecretsHidden } from '#shared/secrets/in-addresses'
import { WebAddress } from '#shared/text/address'
import { byName, findNamed, foldName } from '#shared/text/names'
import { inEnvironment, startingAt, withEnvironmentFilled } from './relocate.ts'

/** An address that holds a secret is listed with that hidden, and kept whole in `sealed`, under the same key. */
const Stored = Environment.extend({ sealed: z.record(z.string(), z.string()).optional() })
type Stored = z.infer<typeof Stored>

const ENVIRONMENTS: Format<Stored[]> = { version: 2, schema: z.array(Stored), initial: [] }

const without = (all: Stored[], name: string): Stored[] => all.filter((each) => foldName(each.name) !== foldName(name))

function tidy({ name, urls }: Environment): Environment {
  const keys = Object.keys(urls)
  if (keys.length === 0) throw new WheelhouseError('usage', `Give "${name}" at least one address.`)
  if (new Set(keys.map(foldName)).size < keys.length) {
    throw new WheelhouseError('usage', `Two addresses of "${name}" have the same key, apart from letter case.`)
  }
  const entries = Object.entries(urls).map(([key, typed]) => {
    const { data: url } = WebAddress.safeParse(typed)
    if (url) return [key, url] as const
    throw new WheelhouseError('usage', `${key}: Enter a web address, such as https://staging.example.com`)
  })
  return { name, urls: Object.fromEntries(entries) }
}

/** The named maps of addresses, which point one routine at staging or at production. */
export class Environments {
  readonly #document: Document<Stored[]>
  readonly #vault: SealedValues

  private constructor(document: Document<Stored[]>, vault: SealedValues) {
    this.#vault = vault
    this.#document = document
  }

  static async open(dataFolder: string, vault: SealedValues): Promise<Environments> {
    return new Environments(await Document.openAtStart(join(dataFolder, 'environments.json'), ENVIRONMENTS), vault)
  }

  get damage(): string | null {
    return this.#document.damage
  }

  list(): Environment[] {
    return this.#document.data.map(({ name, urls }) => ({ name, urls }))
  }

  get(name: string): Environment {
    const environment = findNamed(this.list(), name)
    if (environment) return environment
    const names = this.list().map((each) => `"${each.name}"`)
    const choice = names.length > 0 ? ` Choose one of ${names.join(', ')}.` : ''
    throw new WheelhouseError('usage', `There is no environment "${name}".${choice}`)
  }

  /** With its secrets. */
  async open(name: string): Promise<Environment> {
    const environment = this.get(name)
    const sealed = Object.entries(findNamed(this.#document.data, name)?.sealed ?? {})
    const opened = sealed.map(async ([key, text]) => [
      key,
      (await this.#vault.open(text, `The address "${key}"`)).value,
    ])
    return { ...environment, urls: { ...environment.urls, ...Object.fromEntries(await Promise.all(opened)) } }
  }

  /** Creates it, or replaces the one of that name. An address that comes back as it was listed keeps its secret. */
  async save(environment: Environment): Promise<void> {
    const { name, urls } = tidy(environment)
    const before = findNamed(this.#document.data, name)
    const sealed: Record<string, string> = {}
    for (const [key, url] of Object.entries(urls)) {
      const kept = before?.urls[key] === url ? before.sealed?.[key] : undefined
      if (!kept && url.includes(REDACTED))
        throw new WheelhouseError('usage', `${key}: Write the secret out again where it says ${REDACTED}.`)
      const hidden = (urls[key] = withAddressSecretsHidden(url))
      if (kept || hidden !== url) sealed[key] = kept ?? (await this.#vault.seal({ value: url }, `The address "${key}"`))
    }
    await this.#document.update((all) => [...without(all, name), { name, urls, sealed }].sort(byName))
  }

  /** Catches up on those that an earlier release has stored. */
  async sealSecrets(): Promise<void> {
    for (const environment of this.damage ? [] : this.list())
      if (secretsInAddresses(Object.values(environment.urls).join(' ')).length > 0)
        await this.save(environment).catch(() => {})
  }

  delete(name: string): Promise<void> {
    return this.#document.update((all) => without(all, this.get(name).name))
  }

  /** The procedure as it is to run in that environment, or from another start page. A run gives it `opened`. */
  locate(
    procedure: Procedure,
    { environment, url }: { environment: string | null; url?: string },
    opened?: Environment,
  ): Procedure {
    if (environment === null) return withEnvironmentFilled(url ? startingAt(procedure, url) : procedure, null)
    const chosen = opened ?? this.get(environment)
    const placed = withEnvironmentFilled(inEnvironment(procedure, chosen, this.list(), { needsStart: !url }), chosen)
    return url ? startingAt(placed, url) : placed
  }

  close(): Promise<void> {
    return this.#document.settled()
  }
}
