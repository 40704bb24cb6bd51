import { join } from 'node:path'
import { z } from 'zod'
import { Document, type Format } from '#main/store/document'
import { byName, findNamed, foldName } from '#main/vault/names'
import { WebAddress } from '#shared/address'
import { WheelhouseError } from '#shared/errors'
import { Environment, type Procedure } from '#shared/routines'
import { inEnvironment, startingAt, withEnvironmentFilled } from './relocate.ts'

const ENVIRONMENTS: Format<Environment[]> = { version: 1, schema: z.array(Environment), initial: [] }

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
  readonly #document: Document<Environment[]>

  private constructor(document: Document<Environment[]>) {
    this.#document = document
  }

  static async open(dataFolder: string): Promise<Environments> {
    return new Environments(await Document.openAtStart(join(dataFolder, 'environments.json'), ENVIRONMENTS))
  }

  get damage(): string | null {
    return this.#document.damage
  }

  list(): Environment[] {
    return this.#document.data
  }

  get(name: string): Environment {
    const environment = findNamed(this.list(), name)
    if (environment) return environment
    const names = this.list().map((each) => `"${each.name}"`)
    const choice = names.length > 0 ? ` Choose one of ${names.join(', ')}.` : ''
    throw new WheelhouseError('usage', `There is no environment "${name}".${choice}`)
  }

  /** Creates it, or replaces the one of that name. */
  save(environment: Environment): Promise<void> {
    return this.#document.update((all) => {
      const replaced = findNamed(all, environment.name)
      return [...all.filter((each) => each !== replaced), tidy(environment)].sort(byName)
    })
  }

  delete(name: string): Promise<void> {
    return this.#document.update((all) => all.toSpliced(all.indexOf(this.get(name)), 1))
  }

  /** The procedure as it is to run in that environment, or from another start page. */
  locate(procedure: Procedure, { environment, url }: { environment: string | null; url?: string }): Procedure {
    if (environment === null) return withEnvironmentFilled(url ? startingAt(procedure, url) : procedure, null)
    const chosen = this.get(environment)
    const placed = withEnvironmentFilled(inEnvironment(procedure, chosen, this.list(), { needsStart: !url }), chosen)
    return url ? startingAt(placed, url) : placed
  }

  close(): Promise<void> {
    return this.#document.settled()
  }
}
