import { Changes } from '#main/browser/changes'
import type { TypedSignIn } from '#main/browser/view/typed-secrets'
import { siteOf } from '#main/vault/sites'
import type { Vault } from '#main/vault/vault'
import { WheelhouseError } from '#shared/errors'
import type { SignInOffer } from '#shared/vault'

/** An offer holds a password and cookies in memory, which it should not do for good. */
const OFFER_MS = 60 * 60_000

export interface SignIn {
  typed: NonNullable<TypedSignIn>
  /** Undefined when the run has a login already, or cannot have one. */
  keepLogin: ((name: string) => Promise<void>) | undefined
}

/** What could be kept of the person's sign-ins. Nothing of it is stored before they say yes. */
export class Offers {
  readonly #vault: Vault
  readonly #changes = new Changes()
  readonly #open = new Map<string, SignIn & { offer: SignInOffer; expiry: NodeJS.Timeout }>()

  constructor(vault: Vault) {
    this.#vault = vault
  }

  async make(runId: string, signIn: SignIn): Promise<void> {
    const earlier = this.#open.get(runId)?.typed
    // The code is often asked for in a second takeover, after the password.
    const typed = earlier && !('password' in signIn.typed) ? earlier : signIn.typed
    const offer: SignInOffer = {
      origin: typed.origin,
      loginName: signIn.keepLogin ? this.#vault.logins.freeName(typed.origin) : null,
      credential: await this.#credentialFor(typed),
    }
    this.withdraw(runId)
    if (offer.loginName === null && offer.credential === null) return
    const expiry = setTimeout(() => this.withdraw(runId), OFFER_MS).unref()
    this.#open.set(runId, { ...signIn, typed, offer, expiry })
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
    if (!open && (loginName ?? credentialName) !== undefined)
      throw new WheelhouseError('usage', 'There is no sign-in to keep any more.')
    if (open?.keepLogin && loginName !== undefined) {
      const taken = this.#vault.logins.find(loginName)
      if (taken && !taken.origins.map(siteOf).includes(siteOf(open.typed.origin)))
        throw new WheelhouseError('usage', `"${taken.name}" is the login of another site. Choose another name.`)
      await open.keepLogin(loginName)
    }
    if (open?.offer.credential && 'password' in open.typed && credentialName !== undefined) {
      const { origin, username, password } = open.typed
      const { name, replaces } = open.offer.credential
      if (replaces && credentialName === name) await this.#vault.credentials.change({ name, password })
      else
        await this.#vault.credentials.add({ name: credentialName, origins: [origin], username, password, totp: null })
    }
    this.withdraw(runId)
  }

  withdraw(runId: string): void {
    clearTimeout(this.#open.get(runId)?.expiry)
    this.#open.delete(runId)
    this.#changes.notify()
  }

  async #credentialFor(typed: SignIn['typed']): Promise<SignInOffer['credential']> {
    if (!('password' in typed)) return null
    const { credentials } = this.#vault
    const { origin, username, password } = typed
    for (const { name } of credentials.list().filter(({ origins }) => origins.includes(origin))) {
      // One that cannot be read now cannot be compared, and the person can still save theirs beside it.
      const stored = await credentials.peek(name).catch(() => null)
      if (stored?.username === username) return stored.password === password ? null : { name, username, replaces: true }
    }
    return { name: credentials.freeName(origin), username, replaces: false }
  }
}
