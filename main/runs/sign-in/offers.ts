import { asAccount, originsOf } from '#main/accounts/account-views'
import type { Accounts } from '#main/accounts/accounts'
import { siteOf } from '#main/accounts/sites'
import { isSameUser, usernamesOf } from '#main/accounts/usernames'
import type { AccountRecord } from '#main/accounts/vault/contents'
import type { Vault } from '#main/accounts/vault/vault'
import { Changes } from '#main/base/changes'
import type { TypedSignIn } from '#main/browser/view/typed-secrets'
import { refuse } from '#shared/errors'
import type { AddressOffer, SignInOffer } from '#shared/model/accounts'
import { namer } from '#shared/text/names'

/** An offer holds a password and cookies in memory, which it should not do for good. */
const OFFER_MS = 60 * 60_000

export interface SignIn {
  typed: NonNullable<TypedSignIn>
  /** Undefined when the run keeps its sign-in by itself, or cannot keep it. */
  keepLogin: ((name: string) => Promise<void>) | undefined
  /** The account in which it does so. */
  ownAccount: string | null
  /** What to call a new account, if not by its site's address. */
  siteName?: string
}

/** What a run could add to the operator's accounts. Nothing of it is stored before they say yes. */
export class Offers {
  readonly #accounts: Accounts
  readonly #changes = new Changes()
  readonly #open = new Map<string, SignIn & { offer: SignInOffer; expiry: NodeJS.Timeout }>()
  readonly #addresses = new Map<string, AddressOffer>()

  constructor({ accounts }: Vault) {
    this.#accounts = accounts
  }

  async make(runId: string, signIn: SignIn): Promise<void> {
    const earlier = this.#open.get(runId)?.typed
    // The code is often asked for in a second takeover, after the password.
    const typed = earlier && !('password' in signIn.typed) ? earlier : signIn.typed
    const offer = await this.#offerOf({ ...signIn, typed })
    this.#withdrawSignIn(runId)
    if (offer.loginName === null && offer.credential === null) return
    const expiry = setTimeout(() => this.#withdrawSignIn(runId), OFFER_MS).unref()
    this.#open.set(runId, { ...signIn, typed, offer, expiry })
    if (offer.addsAddress) this.#addresses.delete(runId)
    this.#changes.notify()
  }

  watch(runId: string, signal: AbortSignal): AsyncIterable<SignInOffer | null> {
    return this.#changes.follow(() => this.#open.get(runId)?.offer ?? null, signal)
  }

  /** The offer stands until all that was asked for is kept, so that a locked vault loses nothing. */
  async answer(
    runId: string,
    { loginName, credentialName }: { loginName?: string; credentialName?: string },
  ): Promise<void> {
    const open = this.#open.get(runId)
    const names = [loginName, credentialName].filter((name) => name !== undefined)
    if (!open && names.length > 0) refuse('There is no sign-in to keep any more.')
    if (open && names.length > 0) {
      const { typed, offer, keepLogin } = open
      for (const taken of names.flatMap((name) => this.#accounts.find(name) ?? []))
        if (!originsOf(taken).map(siteOf).includes(siteOf(typed.origin)) && taken.name !== open.ownAccount)
          refuse(`"${taken.name}" is an account of another site. Choose another name.`)
      if (keepLogin && loginName !== undefined) await keepLogin(loginName)
      if (offer.credential && 'password' in typed && credentialName !== undefined) {
        if (offer.addsAddress && credentialName === offer.account)
          await this.#accounts.addAddress(credentialName, typed.origin)
        await this.#accounts.store({ ...typed, name: credentialName })
      }
    }
    this.#withdrawSignIn(runId)
  }

  offerAddress(runId: string, origin: string, records: AccountRecord[]): void {
    const accounts = records.map(asAccount).map(({ name, username, password }) => {
      return { name, username, origins: password?.origins ?? [] }
    })
    this.#addresses.set(runId, { origin, accounts })
    this.#changes.notify()
  }

  watchAddress(runId: string, signal: AbortSignal): AsyncIterable<AddressOffer | null> {
    return this.#changes.follow(() => this.#addresses.get(runId) ?? null, signal)
  }

  /** `origin` is the one that the operator was shown, since the run may have met another meanwhile. */
  async answerAddress(runId: string, origin: string, account: string | undefined): Promise<void> {
    if (this.#addresses.get(runId)?.origin !== origin) refuse('That address is not on offer any more.')
    if (account !== undefined) await this.#accounts.addAddress(account, origin)
    this.#addresses.delete(runId)
    this.#changes.notify()
  }

  withdraw(runId: string): void {
    this.#addresses.delete(runId)
    this.#withdrawSignIn(runId)
  }

  #withdrawSignIn(runId: string): void {
    clearTimeout(this.#open.get(runId)?.expiry)
    this.#open.delete(runId)
    this.#changes.notify()
  }

  async #offerOf({ typed, keepLogin, ownAccount, siteName }: SignIn): Promise<SignInOffer> {
    const accounts = this.#accounts
    const { origin } = typed
    const username = 'username' in typed ? typed.username : undefined
    // With the vault locked nothing can be compared, and the person can still keep theirs beside the others.
    if (accounts.list(origin).length > 0) await accounts.open().catch(() => {})
    const same = accounts.list(origin).filter((each) => isSameUser(usernamesOf(each)[siteOf(origin)], username))
    const withPassword = same.find(({ password }) => password?.origins.includes(origin))
    const stored = withPassword ?? same.find(({ password }) => password)
    const saved = stored && (await accounts.peek(stored.name).catch(() => null))
    const isSamePassword = 'password' in typed && saved?.password === typed.password
    // The same username at another address of the site may be another account altogether.
    const known = withPassword ?? (isSamePassword ? stored : same.find(({ password }) => !password))
    const own = ownAccount !== null && !accounts.find(ownAccount)?.password ? ownAccount : undefined
    const name = known?.name ?? own ?? (siteName ? namer(accounts.takenNames)(siteName) : accounts.freeName(origin))
    const addsAddress = isSamePassword && !withPassword
    const isNews = username !== undefined && (!isSamePassword || addsAddress)
    return {
      origin,
      account: known?.name ?? own ?? null,
      loginName: keepLogin && !known?.signIn?.inProfile ? name : null,
      credential: isNews ? { name, username, replaces: withPassword !== undefined } : null,
      addsAddress,
    }
  }
}
