import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import type { ProfileFolder } from '#main/accounts/accounts'
import type { ActingAs } from '#main/accounts/acting-as'
import { ofOrigins, ofSites, SIGNED_OUT, SiteState } from '#main/accounts/site-state/site-state'
import { siteOf } from '#main/accounts/sites'
import { disagree, type Usernames, usernamesOf } from '#main/accounts/usernames'
import type { Vault } from '#main/accounts/vault/vault'
import { erase } from '#main/base/store/files'
import { captureSiteState, clearSiteState, stillAsksToSignIn } from '#main/browser/launch/site-state'
import type { Tabs } from '#main/browser/tabs/tabs'
import type { SiteRules } from '#main/policy/site-rules'
import { refuse, WheelhouseError } from '#shared/errors'
import { DEFAULT_TERMS } from '#shared/model/accounts'
import type { Procedure } from '#shared/model/routines'
import { type Ending, routineOf, type RunSpec } from '#shared/model/runs'
import { originOf } from '#shared/text/address'
import { actingAsFor } from './run-account.ts'
import { type Cookies, hasGainedSession } from './session-cookies.ts'

/** All that a run knows of where it is signed in. It is kept, encrypted, until the run ends for good. */
const Checkpoint = z.object({
  /** The account in which the run is to leave its sign-in. */
  name: z.string().nullable(),
  /** When a part of that account had last been removed, as the run began. */
  removedAt: z.string().optional(),
  /** That account's sign-in as the run found it, or null if it is still to be saved. */
  base: SiteState.nullable(),
  baseId: z.string().optional(),
  /** Where the run acts in somebody's name. */
  origins: z.array(z.string()),
  /** Where somebody has signed in during the run, and with which username, which is empty if none was seen. */
  signIns: z.record(z.string(), z.string()).default({}),
  state: SiteState,
})
type Checkpoint = z.infer<typeof Checkpoint>

/** A sign-in that no account keeps, on its way from one row of a batch to the next. */
export interface PassedSignIn extends Pick<Checkpoint, 'origins' | 'signIns' | 'state'> {
  awaitsConsent: boolean
}

export interface LoginSources {
  /** The run's own. */
  folder: string
  vault: Vault
  siteRules: SiteRules
  procedure: Procedure | undefined
  isResumed?: boolean
  passed?: PassedSignIn
}

const NOBODY: Checkpoint = { name: null, base: null, origins: [], signIns: {}, state: SIGNED_OUT }

const SIGN_IN_AGAIN = 'Choose "Sign in with your browser" on the Accounts screen, and sign in as the right user.'

const checkpointPath = (folder: string): string => join(folder, 'checkpoint.sealed')

async function startingPoint(spec: RunSpec, { vault, siteRules, isResumed }: LoginSources): Promise<Checkpoint> {
  const { login: name, browser } = spec
  if (name === null) return NOBODY
  if (browser.kind === 'attached') refuse('A browser that is attached to has its own sign-ins, and takes no saved one.')
  const account = vault.accounts.find(name)
  const removedAt = vault.accounts.removalOf(name)?.at
  if (!account?.signIn) {
    // Only a new request brings back what was forgotten.
    if (removedAt && (isResumed || spec.retryOf || routineOf(spec)?.startedBy)) return NOBODY
    if ((await vault.status()).state === 'open') return { ...NOBODY, name: account?.name ?? name, removedAt }
    const remedy = 'Unlock the system keychain, or give a passphrase on the Accounts screen or in WHEELHOUSE_VAULT_KEY.'
    throw new WheelhouseError('unavailable', `"${name}" could not be kept signed in: the vault is not open. ${remedy}`)
  }

  const { allowedOrigins } = siteRules
  const { id: baseId, origins } = account.signIn
  if (allowedOrigins.length > 0 && !origins.some((origin) => allowedOrigins.includes(origin)))
    refuse(`The account "${account.name}" is for ${origins.join(', ')}, which this run may not visit.`)
  const whole = await vault.accounts.readSignIn(name)
  const state = allowedOrigins.length > 0 ? ofOrigins(whole, allowedOrigins) : whole
  return { ...NOBODY, name: account.name, removedAt, base: state, baseId, origins, state }
}

/** Whether the operator has forgotten the run's sign-in, or replaced it, since the run began. */
function isForgotten({ name, base, baseId, removedAt }: Checkpoint, { accounts }: Vault): boolean {
  if (name === null) return false
  const id = accounts.find(name)?.signIn?.id
  return base ? id === undefined || id !== (baseId ?? id) : accounts.removalOf(name)?.at !== removedAt
}

/** A run's cookies and storage: those that it starts with, those that outlive a crash, and those that it leaves. */
export class RunLogin {
  readonly actingAs: ActingAs
  readonly #vault: Vault
  readonly #folder: string
  readonly #startOrigin: string
  /** The cookies of a browser that is attached to are the user's own. */
  readonly isBorrowed: boolean
  /** Its account's browser profile, which holds the cookies and storage in place of `state`. */
  readonly profile: ProfileFolder | undefined
  readonly #isClientLimited: boolean
  #now: Checkpoint
  /** The person has signed in, and has not said that this may be kept. */
  #awaitsConsent = false
  /** The person drives, and may be signing in as anybody. */
  isTakenOver = false
  /** Those that the start page gives to anybody. */
  cookiesAtStart: Promise<Cookies> = Promise.resolve([])
  /** It has given up the sign-in that was passed to it. */
  hasDroppedPassed = false
  #isPassed = false
  #hasChanged = false
  #checkpointing: Promise<void> | undefined
  #isClosed = false

  private constructor(spec: RunSpec, { vault, folder, passed }: LoginSources, actingAs: ActingAs, start: Checkpoint) {
    this.actingAs = actingAs
    this.#vault = vault
    this.#folder = folder
    this.#startOrigin = originOf(spec.url)
    this.isBorrowed = spec.browser.kind === 'attached'
    this.#isClientLimited = spec.client?.isLimited ?? false
    this.#now = start
    this.profile = start.name !== null && start.base ? vault.accounts.profileOf(start.name) : undefined
    if (!passed || spec.login !== null) return
    const { awaitsConsent, ...signIn } = passed
    this.#now = { ...start, ...signIn }
    this.#awaitsConsent = awaitsConsent
    this.#isPassed = true
  }

  /** From the run's checkpoint if it has one, else from its account's saved sign-in. */
  static async open(spec: RunSpec, sources: LoginSources): Promise<RunLogin> {
    const { vault, folder, procedure } = sources
    const actingAs = await actingAsFor(spec, procedure, vault.accounts)
    const checkpoint = await vault.readSealed(checkpointPath(folder), Checkpoint)
    const start = checkpoint && isForgotten(checkpoint, vault) ? NOBODY : checkpoint
    return new RunLogin(spec, sources, actingAs, start ?? (await startingPoint(spec, sources)))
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

  get isAnonymous(): boolean {
    return this.name === null && !this.hasIdentity && Object.keys(this.#now.signIns).length === 0
  }

  /** Undefined when there is nothing to restore. */
  get state(): SiteState | undefined {
    return this.#now.state === SIGNED_OUT ? undefined : this.#now.state
  }

  /** Whether what it ends with will be kept without a question. */
  get keepsItself(): boolean {
    return this.name !== null && !this.#isSomebodyElse && !isForgotten(this.#now, this.#vault)
  }

  /** Asked when the run's turn in the profile has come, since the run before it may have changed that. */
  assertProfileUsable(): void {
    if (isForgotten(this.#now, this.#vault)) refuse(`The sign-in of "${this.name}" has been forgotten.`)
    if (this.#vault.accounts.find(this.name ?? '')?.signIn?.hasOtherUser && !this.#isSomebodyElse)
      refuse(`A run has signed in to the profile of "${this.name}" as somebody else. ${SIGN_IN_AGAIN}`)
  }

  noteIdentity(origins: string[]): void {
    this.#now = { ...this.#now, origins: [...new Set([...this.origins, ...origins])] }
  }

  /** A username that is not known leaves the one that was, as a one-time code after the password does. */
  noteSignIn(origin: string, username: string, by: 'agent' | 'person'): void {
    const { [origin]: earlier = '', ...others } = this.#now.signIns
    this.#now = { ...this.#now, signIns: { ...others, [origin]: username || earlier } }
    if (this.profile && this.name !== null && username !== '')
      this.#vault.accounts.noteProfileUser(this.name, this.#isSomebodyElse).catch(() => {})
    if (by !== 'person') return
    // Naming an account for the run was the operator's yes, unless a limited client made the name up.
    if (this.#isClientLimited && !this.isSaved) this.#now = { ...this.#now, name: null }
    this.#awaitsConsent = !this.keepsItself
  }

  /** Call it after `close`. Undefined where nobody has signed in, or an account keeps the sign-in. */
  toPassOn(): PassedSignIn | undefined {
    const { name, origins, signIns, state } = this.#now
    if (name !== null || origins.length === 0 || this.isBorrowed) return undefined
    return { origins, signIns, state: ofSites(state, this.#sites), awaitsConsent: this.#awaitsConsent }
  }

  /** Signs out, if the sign-in was passed to this run. Resolves to whether it was. */
  async dropPassed(tabs: Tabs): Promise<boolean> {
    if (!this.#isPassed || this.hasDroppedPassed) return false
    this.hasDroppedPassed = true
    await clearSiteState(tabs)
    return true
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

  /** Keeps the sign-in in the account of this name. `tabs` is left out once the run has ended. */
  async keepAs(name: string, tabs?: Tabs): Promise<void> {
    if (tabs && !this.#isClosed) await this.#capture(tabs, { whole: true })
    const { accounts } = this.#vault
    const origins = this.#sites
    const base = ofSites(this.#now.state, origins)
    const isStepwise = origins.some((origin) => accounts.list(origin).some(({ terms }) => terms.approve === 'step'))
    const inheritsTerms = this.#isClientLimited && isStepwise && !accounts.find(name)?.signIn
    const usernames = { ...(this.isSaved && this.#ownUsernames), ...this.#usernames }
    const baseId = await accounts.keepSignIn(name, { origins, usernames, state: base })
    // A second account at the same site must not be a client's way to fewer approvals.
    if (inheritsTerms) await accounts.setTerms(name, { ...DEFAULT_TERMS, approve: 'step' })
    this.#now = { ...this.#now, name, base, baseId }
    this.#awaitsConsent = false
    if (!this.#isClosed) await this.#writeCheckpoint()
  }

  /** A program may keep only what it signed in to itself, and replaces no sign-in but the one that it began with. */
  async saveForClient(name: string, tabs: Tabs): Promise<void> {
    if (this.isBorrowed) refuse('The sign-ins of an attached browser are not ours to save.')
    if (this.#awaitsConsent) refuse('The person signed in, so only they can keep it. The window offers that.')
    if (isForgotten(this.#now, this.#vault)) refuse(`The operator has forgotten the sign-in of "${this.name}".`)
    const { accounts } = this.#vault
    const taken = accounts.find(name)
    if (this.profile && taken?.id !== accounts.find(this.name ?? '')?.id)
      refuse(`This sign-in is in the browser profile of "${this.name}", and cannot be saved under another name.`)
    if (taken?.signIn && taken.id !== accounts.find(this.name ?? '')?.id)
      refuse(`There is a saved sign-in "${taken.name}" already. Choose another name.`)
    if (!this.isSaved && !(await this.#hasSignedIn(tabs)) && !(await hasGainedSession(tabs, this.cookiesAtStart)))
      refuse('Nobody has signed in in this browser, so there is nothing to save. Sign in first, or use ask_person.')
    if (!taken?.signIn) return this.keepAs(name, tabs)
    await this.#capture(tabs, { whole: true })
    await this.#refresh(this.#usernames)
  }

  /**
   * The last look at the browser, if the run got as far as having one. Returns what the operator should know of the
   * account, and rejects if its sign-in cannot be saved.
   */
  async close(
    tabs: Tabs | undefined,
    status: Ending['status'],
    { mayPassOn = false } = {},
  ): Promise<string | undefined> {
    this.#isClosed = true
    await this.#checkpointing
    const isResumable = status === 'interrupted'
    const isWanted =
      this.name !== null ||
      this.#awaitsConsent ||
      (isResumable && this.#mayCheckpoint) ||
      (mayPassOn && this.hasIdentity)
    if (tabs && isWanted && !this.isBorrowed && !this.isTakenOver) await this.#capture(tabs, { whole: true })
    try {
      return tabs && (await this.#leaveSignIn(tabs))
    } finally {
      if (isResumable) await this.#writeCheckpoint()
      else await erase(checkpointPath(this.#folder))
    }
  }

  /** The origins whose cookies and storage make up its sign-in. */
  get #sites(): string[] {
    const all = [this.#startOrigin, ...this.origins, ...Object.keys(this.#now.signIns)]
    return [...new Set(all)].filter((origin) => origin !== 'null')
  }

  /** Of the sign-ins during the run, the last at each site. */
  get #usernames(): Usernames {
    const known = Object.entries(this.#now.signIns).filter(([, username]) => username !== '')
    return Object.fromEntries(known.map(([origin, username]) => [siteOf(origin), username]))
  }

  get #ownUsernames(): Usernames {
    const account = this.#vault.accounts.find(this.name ?? '')
    return account ? usernamesOf(account) : {}
  }

  get #isSomebodyElse(): boolean {
    return disagree(this.#ownUsernames, this.#usernames)
  }

  get #mayCheckpoint(): boolean {
    const lacksConsent = this.#awaitsConsent || (this.isTakenOver && this.name === null)
    return this.#vault.isSetUp && !this.isBorrowed && !lacksConsent
  }

  /** A password that was typed is no sign-in while the site goes on asking for one. */
  async #hasSignedIn(tabs: Tabs): Promise<boolean> {
    return Object.keys(this.#now.signIns).length > 0 && !(await stillAsksToSignIn(tabs))
  }

  async #leaveSignIn(tabs: Tabs): Promise<string | undefined> {
    const { name, base } = this.#now
    if (name === null || isForgotten(this.#now, this.#vault)) return undefined
    if (this.#isSomebodyElse && this.profile)
      return `This run signed in as somebody else, so no run will use the profile of "${name}" for now. ${SIGN_IN_AGAIN}`
    if (this.#isSomebodyElse) return `This run signed in as somebody else, so the account "${name}" stays as it was.`
    const hasSignedIn = await this.#hasSignedIn(tabs)
    if (!base && !hasSignedIn) return `Nobody signed in, so nothing was saved as "${name}".`
    // Another run may have saved it in the meantime.
    if (!this.#vault.accounts.find(name)?.signIn) return this.keepAs(name).then(() => undefined)
    const wasOfNobodyKnown = Object.keys(this.#ownUsernames).length === 0
    await this.#refresh(hasSignedIn ? this.#usernames : {})
    return hasSignedIn && wasOfNobodyKnown
      ? `"${name}" now stays signed in as whoever signed in during this run.`
      : undefined
  }

  async #refresh(usernames: Usernames): Promise<void> {
    const { name, base, state } = this.#now
    const { accounts } = this.#vault
    const { signIn } = accounts.get(name ?? '', 'signIn')
    if (!signIn) return
    const sites = signIn.origins.map(siteOf)
    const here = Object.fromEntries(Object.entries(usernames).filter(([site]) => sites.includes(site)))
    const next = ofSites(state, signIn.origins)
    await accounts.refreshSignIn(signIn.id, here, base ?? SIGNED_OUT, next)
    this.#now = { ...this.#now, base: next, baseId: signIn.id }
  }

  /** Of a browser that has gone, the last state that was read is the best there is. */
  async #capture(tabs: Tabs, depth: { whole: boolean }): Promise<void> {
    if (this.profile) return
    const state = await captureSiteState(tabs, this.#now.state, depth).catch(() => null)
    if (state) this.#now = { ...this.#now, state }
  }

  async #writeCheckpoint(): Promise<void> {
    if (this.#mayCheckpoint) await this.#vault.writeSealed(checkpointPath(this.#folder), this.#now).catch(() => {})
  }
}
