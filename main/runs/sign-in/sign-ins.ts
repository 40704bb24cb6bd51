import { CredentialBroker, type CredentialUse } from '#main/accounts/credential-broker'
import { SIGNED_OUT } from '#main/accounts/site-state/site-state'
import { fingerprintOf, isOtherUser, usernamesOf } from '#main/accounts/usernames'
import type { AccountRecord } from '#main/accounts/vault/contents'
import type { Vault } from '#main/accounts/vault/vault'
import { unlessPageFails } from '#main/browser/errors'
import type { Session, TypedPassword } from '#main/browser/session'
import type { Turn } from '#main/browser/turn'
import type { TypedSignIn } from '#main/browser/view/typed-secrets'
import type { SiteRules } from '#main/policy/site-rules'
import { stepsOfRun } from '#main/routines/calls'
import { signInOf } from '#main/routines/steps/registry'
import type { Redactor } from '#main/secrets/redactor'
import type { RunState } from '#shared/model/runs'
import type { RunHappening } from '#shared/model/runs/events'
import { isPracticeAddress, PRACTICE_SITE_NAME } from '#shared/model/tour'
import { originOf } from '#shared/text/address'
import type { RunSetup } from '../core/run-setup.ts'
import type { Offers } from './offers.ts'
import { type Cookies, cookiesOf, hasGainedSession } from './session-cookies.ts'

export interface SignInsOptions extends Pick<RunSetup, 'spec' | 'login' | 'procedure'> {
  runId: string
  vault: Vault
  redactor: Redactor
  /** Absent where a sign-in is not worth keeping. */
  offers: Offers | undefined
  siteRules: SiteRules
  journal: { append(happening: RunHappening): void }
}

const isSite = (origin: string): boolean => /^https?:/.test(origin)
const usernameIn = (typed: NonNullable<TypedSignIn>): string => ('username' in typed ? typed.username : '')
const askPerson = (reason: string): RunState => ({ phase: 'needs_person', reason })

/** The ways in which a run gets signed in: by a saved sign-in, by a password, and by the person. */
export class SignIns {
  readonly credentialBroker: CredentialBroker
  readonly #options: SignInsOptions
  #cookiesBeforeTakeover: Promise<Cookies> = Promise.resolve([])
  #urlsBeforeTakeover: string[] = []
  #hasStarted = false
  /** The field that a password was last typed into, and whether that is to sign in, and not to choose a password. */
  #passwordField: (Pick<TypedPassword, 'document' | 'id'> & { signsIn: Promise<boolean> }) | undefined
  /** The last sign-in form that the person has filled in this takeover. */
  #personsForm: { origin: string; username: string } | undefined
  /** While the run may be another user than its routine's. Resuming once it is asked is the operator's yes. */
  #doubt: { reason: string; isAsked?: boolean; onYes?: () => Promise<void> } | undefined
  readonly #told = new Set<string>()

  constructor(options: SignInsOptions) {
    this.#options = options
    this.credentialBroker = new CredentialBroker(options.vault.accounts, options.login.actingAs, options.redactor, {
      onUse: (use) => this.#noteUse(use),
      onNearMiss: (origin, accounts) => this.#offerAddress(origin, accounts),
    })
  }

  /** Before the agent drives: returns a state if the run is not signed in as it should be, and only the person can help. */
  async check(turn: Turn): Promise<RunState | undefined> {
    const expiry = this.#hasStarted ? undefined : await this.#checkStart(turn)
    const doubt = this.#doubt
    if (expiry || !doubt) return expiry
    if (!doubt.isAsked) {
      doubt.isAsked = true
      return { phase: 'needs_person', cause: 'account', reason: doubt.reason }
    }
    this.#doubt = undefined
    await doubt.onYes?.()
    return undefined
  }

  /** Whoever types it, a password in a sign-in form may change who the run is. */
  notePassword({ document, id, origin, username }: TypedPassword): void {
    const { login } = this.#options
    const last = this.#passwordField
    const signsIn =
      last?.document === document && last.id === id ? last.signsIn : document.call('asksToSignIn').catch(() => true)
    this.#passwordField = { document, id, signsIn }
    const { isTakenOver } = login
    void signsIn.then((isSo) => {
      if (!isSo || !isSite(origin)) return
      if (isTakenOver) this.#personsForm = { origin, username: username ?? '' }
      else login.noteSignIn(origin, username ?? '', 'agent')
    })
  }

  beginTakeover(session: Session): void {
    this.#options.login.isTakenOver = true
    this.#passwordField = this.#personsForm = undefined
    if (this.#doubt) this.#doubt.isAsked = false
    this.#cookiesBeforeTakeover = cookiesOf(session.workspace.tabs)
    this.#urlsBeforeTakeover = session.workspace.tabs.all.map(({ url }) => url)
  }

  /** If the person signed in, offers to keep that, and returns true. */
  async endTakeover(session: Session): Promise<boolean> {
    const { runId, login, siteRules, offers, journal } = this.#options
    const { tabs } = session.workspace
    siteRules.trust(...tabs.all.map(({ url }) => url).filter((url) => !this.#urlsBeforeTakeover.includes(url)))
    const origin = originOf(tabs.current.url)
    const typed =
      session.takeSignIn() ?? ((await hasGainedSession(tabs, this.#cookiesBeforeTakeover)) ? { origin } : null)
    // A form that sets a password may be for anybody, such as a user whom an administrator adds.
    const namesUser = (await this.#passwordField?.signsIn) ?? true
    login.isTakenOver = false
    if (!typed) return false
    const form = namesUser ? undefined : this.#personsForm
    const signIn = form ?? { origin: typed.origin, username: namesUser ? usernameIn(typed) : '' }
    this.#hold([signIn.origin, typed.origin, origin].filter(isSite))
    if (isSite(signIn.origin)) login.noteSignIn(signIn.origin, signIn.username, 'person')
    if (signIn.username) {
      journal.append({ type: 'signed_in', user: fingerprintOf(signIn.username) })
      this.#compareWithRoutine(signIn.username, signIn.origin)
    }
    const mayKeep = !login.keepsItself && !login.isBorrowed && !login.profile
    const keepLogin = (name: string): Promise<void> => login.keepAs(name, session.workspace.tabs)
    // Not awaited: comparing with the vault may have to wait for the keychain.
    void offers?.make(runId, {
      typed: isOtherUser(signIn.username, usernameIn(typed)) ? { origin: signIn.origin } : typed,
      keepLogin: mayKeep ? keepLogin : undefined,
      ownAccount: login.keepsItself ? login.name : null,
      siteName: isPracticeAddress(tabs.current.url) ? PRACTICE_SITE_NAME : undefined,
    })
    return true
  }

  #compareWithRoutine(username: string, origin: string): void {
    const { actingAs } = this.#options.login
    const displaced = actingAs.displacedBy(username, origin)
    const reason =
      displaced &&
      `This routine acts as ${actingAs.describe(displaced)}, and you signed in as somebody else. ` +
        'Take control and change that, or go on as the user that you are now.'
    this.#doubt = reason ? { reason } : undefined
  }

  /** The yes is remembered, so that this is asked once. */
  #doubtSavedSignIn(): void {
    const { login, vault } = this.#options
    const own = login.actingAs.unconfirmed
    const id = vault.accounts.find(login.name ?? '')?.signIn?.id
    if (!own || id === undefined) return
    this.#doubt = {
      reason: `This routine acts as "${own.name}", and it is not known who is signed in as "${login.name}". Go on only if the page shows the same user.`,
      onYes: () => vault.accounts.refreshSignIn(id, usernamesOf(own), SIGNED_OUT, SIGNED_OUT),
    }
  }

  /** Anybody may be signed in in the operator's everyday browser. */
  #doubtOwnBrowser(): void {
    const { spec, login, procedure } = this.#options
    if (spec.browser.kind !== 'attached' || spec.browser.cdpUrl !== undefined || !procedure?.account) return
    const own = login.actingAs.describe({ name: procedure.account })
    this.#doubt = { reason: `This routine acts as ${own}. Go on only if your browser shows the same user.` }
  }

  async #checkStart(turn: Turn): Promise<RunState | undefined> {
    const { spec, login, siteRules, journal } = this.#options
    await turn.settle()
    this.#hasStarted = true
    if (spec.client) login.cookiesAtStart = cookiesOf(turn.workspace.tabs)
    // Wherever the operator's own address leads is their choice too.
    siteRules.trust(turn.tab.url)
    if (login.hasIdentity) this.#hold(login.origins)
    const origin = originOf(turn.tab.url)
    const isAsked = (): Promise<boolean | undefined> => asksToSignIn(turn).catch(unlessPageFails)
    if (login.name === null || !login.isSaved) {
      if (login.name !== null) this.#notify(`"${login.name}" is not signed in yet. If this run signs in, that is kept.`)
      else if (spec.login !== null)
        this.#notify(`The sign-in of "${spec.login}" was forgotten, so this run starts signed out, and keeps none.`)
      if (login.actingAs.offeredElsewhereOnSite(origin).length > 0 && (await isAsked()))
        this.credentialBroker.atForm(origin)
      this.#doubtOwnBrowser()
      return login.hasIdentity ? undefined : this.#withoutOwnAccount(origin)
    }
    journal.append({ type: 'signed_in', account: login.name })
    if (!(await isAsked())) {
      this.#doubtSavedSignIn()
      return undefined
    }

    const expiry = `The saved sign-in of "${login.name}" has expired.`
    const [account] = this.credentialBroker.atForm(origin)
    if (!account && login.profile)
      return {
        phase: 'needs_person',
        cause: 'browser',
        reason: `${expiry} Sign in with your browser, or take control.`,
      }
    if (!account) return askPerson(`${expiry} Take control, and sign in again.`)
    this.#notify(`${expiry} The agent can sign in with the password of "${account.name}".`)
    return undefined
  }

  /** A routine that was made while signed in has no step for that, and would act as nobody on a site that lets it. */
  #withoutOwnAccount(origin: string): RunState | undefined {
    const { spec, login, vault, procedure } = this.#options
    const signsIn = !procedure || stepsOfRun(procedure).some(signInOf)
    const name = procedure?.account ?? (!signsIn && login.name === null ? spec.login : null)
    if (!name || vault.accounts.find(name)?.password || login.actingAs.choose({ name }, origin)) return undefined
    return askPerson(
      `This routine acts as ${login.actingAs.describe({ name })}. Take control, and sign in as that user.`,
    )
  }

  #noteUse({ origin, account, username, isHttpAuth }: CredentialUse): void {
    this.#hold([origin])
    if (username !== undefined) this.#options.login.noteSignIn(origin, username, 'agent')
    if (isHttpAuth && this.#isNews(`signed in ${account}`)) this.#options.journal.append({ type: 'signed_in', account })
  }

  #offerAddress(origin: string, accounts: AccountRecord[]): void {
    const [first] = accounts
    if (!first || !this.#isNews(`address ${origin}`)) return
    this.#options.offers?.offerAddress(this.#options.runId, origin, accounts)
    this.#notify(
      `The form is at an address that the account "${first.name}" does not have. You can add it: ` +
        `wheelhouse account add-address "${first.name}" ${origin}`,
    )
  }

  #isNews(what: string): boolean {
    const { size } = this.#told
    return this.#told.add(what).size > size
  }

  #notify(text: string): void {
    this.#options.journal.append({ type: 'notice', text })
  }

  #hold(origins: string[]): void {
    this.#options.login.noteIdentity(origins)
    this.#options.siteRules.trust(...origins)
    this.#options.siteRules.holdLogin()
  }
}

async function asksToSignIn(turn: Turn): Promise<boolean> {
  return turn.ask(await turn.document(), 'asksToSignIn')
}
