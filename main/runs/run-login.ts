import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { captureSiteState } from '#main/browser/site-state'
import type { Tabs } from '#main/browser/tabs/tabs'
import type { Borders } from '#main/policy/borders'
import { erase } from '#main/store/files'
import { ofOrigins, ofSites } from '#main/vault/site-scope'
import { SIGNED_OUT, SiteState } from '#main/vault/site-state'
import type { Vault } from '#main/vault/vault'
import { originOf } from '#shared/address'
import { WheelhouseError } from '#shared/errors'
import type { Ending, RunSpec } from '#shared/runs'
import { DEFAULT_TERMS } from '#shared/vault'

/** All that a run knows of where it is signed in. It is kept, encrypted, until the run ends for good. */
const Checkpoint = z.object({
  /** The login that the run is to leave behind. */
  name: z.string().nullable(),
  /** That login as the run found it, or null if it is still to be saved. */
  base: SiteState.nullable(),
  /** Where the run is signed in. */
  origins: z.array(z.string()),
  state: SiteState,
})
type Checkpoint = z.infer<typeof Checkpoint>

const checkpointPath = (folder: string): string => join(folder, 'checkpoint.sealed')

const holdsAnything = ({ cookies, origins }: SiteState): boolean =>
  cookies.length > 0 ||
  origins.some(
    ({ localStorage, sessionStorage, indexedDB }) => [localStorage, sessionStorage, indexedDB].flat().length > 0,
  )

async function startingPoint({ login: name, browser }: RunSpec, vault: Vault, borders: Borders): Promise<Checkpoint> {
  const fresh = { name, base: null, origins: [], state: SIGNED_OUT }
  if (name === null) return fresh
  if (browser.kind === 'attached')
    throw new WheelhouseError('usage', 'A browser that is attached to has its own logins, and takes no saved one.')
  const saved = vault.logins.find(name)
  if (!saved) {
    if ((await vault.status()).state === 'open') return fresh
    const remedy = 'Unlock the system keychain, or give a passphrase on the Vault screen or in WHEELHOUSE_VAULT_KEY.'
    throw new WheelhouseError('unavailable', `The login "${name}" could not be saved: the vault is not open. ${remedy}`)
  }

  const { allowedOrigins } = borders
  if (allowedOrigins.length > 0 && !saved.origins.some((origin) => allowedOrigins.includes(origin))) {
    const message = `The login "${saved.name}" is for ${saved.origins.join(', ')}, which this run may not visit.`
    throw new WheelhouseError('usage', message)
  }
  const whole = await vault.logins.read(name)
  const state = allowedOrigins.length > 0 ? ofOrigins(whole, allowedOrigins) : whole
  return { name: saved.name, base: state, origins: saved.origins, state }
}

/** A run's cookies and storage: those that it starts with, those that outlive a crash, and the login that it leaves. */
export class RunLogin {
  readonly #vault: Vault
  readonly #folder: string
  readonly #startOrigin: string
  /** The cookies of a browser that is attached to are the user's own. */
  readonly isBorrowed: boolean
  readonly #isClientLimited: boolean
  #now: Checkpoint
  /** The person has signed in, and has not said that this may be kept. */
  #awaitsConsent = false
  /** The person drives, and may be signing in. */
  isTakenOver = false
  #hasChanged = false
  #checkpointing: Promise<void> | undefined
  #isClosed = false

  private constructor(vault: Vault, folder: string, spec: RunSpec, start: Checkpoint) {
    this.#vault = vault
    this.#folder = folder
    this.#startOrigin = originOf(spec.url)
    this.isBorrowed = spec.browser.kind === 'attached'
    this.#isClientLimited = spec.client?.isLimited ?? false
    this.#now = start
  }

  /** From the run's checkpoint if it has one, else from its saved login. */
  static async open(spec: RunSpec, folder: string, vault: Vault, borders: Borders): Promise<RunLogin> {
    const checkpoint = await vault.readSealed(checkpointPath(folder), Checkpoint)
    const isForgotten = checkpoint?.base && checkpoint.name !== null && !vault.logins.find(checkpoint.name)
    if (isForgotten)
      return new RunLogin(vault, folder, spec, await startingPoint({ ...spec, login: null }, vault, borders))
    return new RunLogin(vault, folder, spec, checkpoint ?? (await startingPoint(spec, vault, borders)))
  }

  get name(): string | null {
    return this.#now.name
  }

  get isSaved(): boolean {
    return this.#now.base !== null
  }

  get origins(): string[] {
    return this.#now.origins
  }

  /** Whether it may act in somebody's name anywhere. */
  get hasIdentity(): boolean {
    return this.origins.length > 0 || this.isBorrowed
  }

  /** Undefined when there is nothing to restore. */
  get state(): SiteState | undefined {
    return this.#now.state === SIGNED_OUT ? undefined : this.#now.state
  }

  noteSignIn(origins: string[], by: 'credential' | 'person'): void {
    this.#now = { ...this.#now, origins: [...new Set([...this.origins, ...origins])] }
    if (by !== 'person') return
    // Naming a login for the run was the operator's yes, unless a limited client made the name up.
    if (this.#isClientLimited && !this.isSaved) this.#now = { ...this.#now, name: null }
    if (this.name === null) this.#awaitsConsent = true
  }

  /** Taken beside the steps, and only where the vault is in use. A run that cannot have one goes on without. */
  checkpoint(tabs: Tabs): void {
    if (this.#isClosed || !this.#mayCheckpoint) return
    this.#hasChanged = true
    this.#checkpointing ??= (async () => {
      while (this.#hasChanged) {
        this.#hasChanged = false
        const earlier = this.#now.state
        await this.#capture(tabs, { whole: false })
        if (!isDeepStrictEqual(earlier, this.#now.state)) await this.#writeCheckpoint()
      }
      this.#checkpointing = undefined
    })()
  }

  /** Saves the login under this name. `tabs` is left out once the run has ended. */
  async keepAs(name: string, tabs?: Tabs): Promise<void> {
    if (tabs && !this.#isClosed) await this.#capture(tabs, { whole: true })
    const origins = [...new Set([this.#startOrigin, ...this.origins])].filter((origin) => origin !== 'null')
    const base = ofSites(this.#now.state, origins)
    const { logins } = this.#vault
    const isStepwise = origins.some((origin) => logins.list(origin).some(({ terms }) => terms.approve === 'step'))
    const inheritsTerms = this.#isClientLimited && isStepwise && !logins.find(name)
    await logins.save(name, origins, base)
    // A second login to the same site must not be a client's way to fewer approvals.
    if (inheritsTerms) await logins.setTerms(name, { ...DEFAULT_TERMS, approve: 'step' })
    this.#now = { ...this.#now, name, base }
    this.#awaitsConsent = false
    if (!this.#isClosed) await this.#writeCheckpoint()
  }

  /** A program may keep only what it signed in to itself, and takes no name that another login has. */
  async saveForClient(name: string, tabs: Tabs): Promise<void> {
    if (this.isBorrowed) throw new WheelhouseError('usage', 'The logins of an attached browser are not ours to save.')
    if (this.#awaitsConsent)
      throw new WheelhouseError('usage', 'The person signed in, so only they can keep it. The window offers that.')
    const taken = this.#vault.logins.find(name)
    if (taken && taken.name !== this.name)
      throw new WheelhouseError('usage', `There is a login "${taken.name}" already. Choose another name.`)
    await this.keepAs(name, tabs)
  }

  /** The last look at the browser, if the run got as far as having one. Rejects if the login cannot be saved. */
  async close(tabs: Tabs | undefined, status: Ending['status']): Promise<void> {
    this.#isClosed = true
    await this.#checkpointing
    const isResumable = status === 'interrupted'
    const isWanted = this.name !== null || this.#awaitsConsent || (isResumable && this.#mayCheckpoint)
    if (tabs && isWanted && !this.isBorrowed) await this.#capture(tabs, { whole: true })
    try {
      if (tabs) await this.#leaveLogin(status)
    } finally {
      if (isResumable) await this.#writeCheckpoint()
      else await erase(checkpointPath(this.#folder))
    }
  }

  get #mayCheckpoint(): boolean {
    const lacksConsent = this.#awaitsConsent || (this.isTakenOver && this.name === null)
    return this.#vault.isSetUp && !this.isBorrowed && !lacksConsent
  }

  async #leaveLogin(status: Ending['status']): Promise<void> {
    const { name, base, origins, state } = this.#now
    if (name === null) return
    // With no sign-in seen, the name may only be mistyped.
    if (!base && origins.length === 0 && !(status === 'succeeded' && holdsAnything(state))) return
    // Another run may have saved it in the meantime, or the operator may have forgotten it.
    const saved = this.#vault.logins.find(name)
    if (!saved) return base ? undefined : this.keepAs(name)
    const next = ofSites(state, saved.origins)
    await this.#vault.logins.refresh(name, base ?? SIGNED_OUT, next)
    this.#now = { ...this.#now, base: next }
  }

  /** Of a browser that has gone, the last state that was read is the best there is. */
  async #capture(tabs: Tabs, depth: { whole: boolean }): Promise<void> {
    const state = await captureSiteState(tabs, this.#now.state, depth).catch(() => null)
    if (state) this.#now = { ...this.#now, state }
  }

  async #writeCheckpoint(): Promise<void> {
    if (this.#mayCheckpoint) await this.#vault.writeSealed(checkpointPath(this.#folder), this.#now).catch(() => {})
  }
}
