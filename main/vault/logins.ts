import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { z } from 'zod'
import type { Document } from '#main/store/document'
import { explainIssues, WheelhouseError } from '#shared/errors'
import { DEFAULT_TERMS, type LoginSummary, type LoginTerms, Origin, VaultName } from '#shared/vault'
import type { Contents } from './contents.ts'
import { mergeStates } from './merge.ts'
import { byName, findNamed, foldName, hostName, namer } from './names.ts'
import type { SealedFiles } from './sealed-files.ts'
import { SiteState } from './site-state.ts'
import { ofSite } from './sites.ts'
import { Turns } from './turns.ts'

type Entry = Contents['logins'][number]

const Label = z.object({ name: VaultName, origins: z.array(Origin) })

const summaryOf = ({ id: _id, ...summary }: Entry): LoginSummary => summary

function withoutExpired(state: SiteState): SiteState {
  const now = Date.now() / 1000
  return { ...state, cookies: state.cookies.filter(({ expires }) => expires === -1 || expires > now) }
}

/** The cookies and storage of signed-in sites, a sealed file each. */
export class Logins {
  readonly #folder: string
  readonly #contents: Document<Contents>
  readonly #files: SealedFiles
  readonly #turns = new Turns()

  constructor(folder: string, contents: Document<Contents>, files: SealedFiles) {
    this.#folder = folder
    this.#contents = contents
    this.#files = files
  }

  /** With `url`, only those of its site. */
  list(url?: string): LoginSummary[] {
    return ofSite(this.#contents.data.logins.map(summaryOf).sort(byName), url)
  }

  find(name: string): LoginSummary | undefined {
    const entry = this.#find(name)
    return entry && summaryOf(entry)
  }

  freeName(origin: string): string {
    return namer(this.#contents.data.logins)(hostName(origin))
  }

  read(name: string): Promise<SiteState> {
    return this.#turns.take(foldName(name), async () => withoutExpired(await this.#state(this.#entry(name))))
  }

  /** Creates it, or replaces the one of that name. */
  save(name: string, origins: string[], state: SiteState): Promise<void> {
    return this.#turns.take(foldName(name), async () => {
      const { data, error } = Label.safeParse({ name, origins })
      if (error) throw new WheelhouseError('usage', explainIssues(error))
      const old = this.#find(name)
      // What was granted for one site does not pass to another with the name.
      const terms = old && data.origins.every((origin) => old.origins.includes(origin)) ? old.terms : DEFAULT_TERMS
      const id = old?.id ?? randomUUID()
      await this.#store({ id, name: data.name, origins: [...new Set(data.origins)], terms }, state)
    })
  }

  /** Keeps what a run changed between `base` and `next`. A login that was forgotten meanwhile stays forgotten. */
  refresh(name: string, base: SiteState, next: SiteState): Promise<void> {
    return this.#turns.take(foldName(name), async () => {
      const entry = this.#find(name)
      if (entry) await this.#store(entry, mergeStates({ stored: await this.#state(entry), base, next }))
    })
  }

  setTerms(name: string, terms: LoginTerms): Promise<void> {
    return this.#turns.take(foldName(name), async () => {
      const entry = this.#entry(name)
      await this.#relist(entry.id, [{ ...entry, terms }])
    })
  }

  /** Needs no key, so it works on a locked vault too. */
  forget(name: string): Promise<void> {
    return this.#turns.take(foldName(name), async () => {
      const { id } = this.#entry(name)
      await this.#files.remove(this.#path(id))
      await this.#relist(id, [])
    })
  }

  settled(): Promise<void> {
    return this.#turns.settled()
  }

  #find(name: string): Entry | undefined {
    return findNamed(this.#contents.data.logins, name)
  }

  #entry(name: string): Entry {
    const entry = this.#find(name)
    if (entry) return entry
    throw new WheelhouseError('usage', `There is no saved login "${name}".`)
  }

  #path(id: string): string {
    return join(this.#folder, `login-${id}.sealed`)
  }

  async #state({ id, name }: Entry): Promise<SiteState> {
    const remedy = `forget the login "${name}" and sign in again`
    const state = await this.#files.read(this.#path(id), SiteState, remedy)
    if (state) return state
    throw new WheelhouseError('failed', `${this.#path(id)} is missing. Restore it from a backup, or ${remedy}.`)
  }

  async #store(entry: Omit<Entry, 'updatedAt'>, state: SiteState): Promise<void> {
    // What could not be read back must never be written.
    await this.#files.write(this.#path(entry.id), withoutExpired(SiteState.parse(state)))
    await this.#relist(entry.id, [{ ...entry, updatedAt: new Date().toISOString() }])
  }

  #relist(id: string, entries: Entry[]): Promise<void> {
    return this.#contents.update((contents) => ({
      ...contents,
      logins: [...contents.logins.filter((entry) => entry.id !== id), ...entries],
    }))
  }
}
