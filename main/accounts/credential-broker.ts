import { setTimeout as sleep } from 'node:timers/promises'
import { fillPlaceholders, isOfAccount, type Placeholder, placeholdersIn } from '#main/secrets/placeholders'
import type { Redactor } from '#main/secrets/redactor'
import { refuse, WheelhouseError } from '#shared/errors'
import type { CredentialSecrets, CredentialSummary } from '#shared/model/accounts'
import { findNamed } from '#shared/text/names'
import { asCredentials } from './account-views.ts'
import type { Accounts, SecretsForOrigin } from './accounts.ts'
import type { ActingAs, Wanted } from './acting-as.ts'
import type { Credential } from './credentials.ts'
import { totpCode } from './totp.ts'
import type { AccountRecord } from './vault/contents.ts'

/** A code must stay valid while it is typed and submitted, since some sites accept no expired code. */
const SHORTEST_CODE_LIFE_MS = 3000
/** Hiding a username such as `admin` would garble the pages, and tell the model the word. */
const PLAIN_WORD = /^\p{L}{0,12}$/u

/** The last code of each seed, shared by all runs, since sites refuse a code that has been used. */
const lastCodes = new WeakMap<Accounts, Map<string, string>>()

export interface CredentialUse {
  origin: string
  account: string
  /** Absent while no password has been given. */
  username?: string
  isHttpAuth?: true
}

export interface CredentialEvents {
  onUse(use: CredentialUse): void
  /** A sign-in form is at this origin, and these accounts are for other addresses of its site. */
  onNearMiss(origin: string, accounts: AccountRecord[]): void
}

/** A session's only access to the stored passwords. Each is given out only for its own origins. */
export class CredentialBroker {
  readonly actingAs: ActingAs
  readonly #accounts: Accounts
  readonly #redactor: Redactor
  readonly #events: CredentialEvents

  constructor(accounts: Accounts, actingAs: ActingAs, redactor: Redactor, events: CredentialEvents) {
    this.#accounts = accounts
    this.actingAs = actingAs
    this.#redactor = redactor
    this.#events = events
  }

  at(origin: string): CredentialSummary[] {
    return this.actingAs.offeredAt(origin).flatMap(asCredentials)
  }

  /** Like `at`, but for a sign-in form. The operator is told of any account that only lacks this address. */
  atForm(origin: string): CredentialSummary[] {
    const near = this.actingAs.offeredElsewhereOnSite(origin)
    if (near.length > 0) this.#events.onNearMiss(origin, near)
    return this.at(origin)
  }

  /** The credential for a routine's step. Undefined means that the person must sign in. */
  forStep(wanted: Wanted, origin: string): CredentialSummary | undefined {
    this.atForm(origin)
    const record = this.actingAs.choose(wanted, origin)
    return record && asCredentials(record)[0]
  }

  /** Why this placeholder cannot be filled in a frame of this origin. */
  refusal({ text, name, field }: Placeholder, origin: string): string | undefined {
    const password = findNamed(this.actingAs.allowedAt(origin), name)?.password
    if (!password) return this.#noneAt(origin, name)
    if (!/^(username|password|totp)$/.test(field)) return `${text} must end in .username, .password or .totp.`
    if (field === 'totp' && !password.hasTotp) return `"${name}" makes no one-time codes. Use ask_person.`
    return undefined
  }

  /**
   * Fills in the text's placeholders, after the redactor has learnt their values. `others` holds the values of
   * placeholders that belong to no account.
   */
  async reveal(
    text: string,
    origin: string,
    signal: AbortSignal,
    others: ReadonlyMap<string, string>,
  ): Promise<string> {
    const values = new Map(others)
    for (const placeholder of placeholdersIn(text).filter(isOfAccount)) {
      await this.#accounts.open()
      const refusal = this.refusal(placeholder, origin)
      if (refusal) throw new WheelhouseError('usage', refusal)
      const { field } = placeholder
      const { name: account, username, password, totp } = await this.#read(placeholder.name, origin)
      const code = field === 'totp' && totp ? await this.#freshCode(totp, signal) : undefined
      values.set(placeholder.text, code ?? (field === 'username' ? username : password))
      this.#events.onUse({ origin, account, username: field === 'username' ? undefined : username })
      this.#hide(username)
    }
    return fillPlaceholders(text, values)
  }

  /** For HTTP authentication, where no decider chooses. */
  async forHttpAuth(origin: string): Promise<CredentialSecrets | undefined> {
    if (this.#accounts.list(origin).length > 0) await this.#accounts.open()
    const chosen = this.forStep({}, origin)
    if (!chosen) return undefined
    const credential = await this.#read(chosen.name, origin)
    this.#events.onUse({ origin, account: credential.name, username: credential.username, isHttpAuth: true })
    this.#hide(credential.username)
    return credential
  }

  /** Like `Accounts.store`, but not into an account that this run may not use. */
  async store(given: SecretsForOrigin): Promise<string> {
    const { name, origin } = given
    await this.#accounts.open()
    if (name !== undefined && this.#accounts.find(name)?.password && !findNamed(this.actingAs.allowedAt(origin), name))
      refuse(this.#noneAt(origin, name))
    return this.#accounts.store(given)
  }

  async unconfirmedPassword(name: string, origin: string): Promise<string | undefined> {
    return findNamed(this.at(origin), name) && this.#accounts.unconfirmedPassword(name)
  }

  /** The message is the same for an account of another site as for none, so that a page cannot probe for names. */
  #noneAt(origin: string, name: string): string {
    const names = this.atForm(origin).map((each) => each.name)
    const instead = names.length > 0 ? `It has ${names.join(', ')}.` : 'Use ask_person to sign in.'
    return `the site of that field, ${origin}, has no account "${name}" for this run. ${instead}`
  }

  /** Checks the origins that are sealed with the password, which overrule those in the list of accounts. */
  async #read(name: string, origin: string): Promise<Credential> {
    const credential = await this.#accounts.read(name)
    return credential.origins.includes(origin) ? credential : refuse(`The password of "${name}" is not for ${origin}.`)
  }

  #hide(username: string): void {
    if (!PLAIN_WORD.test(username)) this.#redactor.add(username, { shownAs: '[username]' })
  }

  async #freshCode(seed: string, signal: AbortSignal): Promise<string> {
    const used = lastCodes.get(this.#accounts) ?? new Map<string, string>()
    lastCodes.set(this.#accounts, used)
    for (;;) {
      const { code, msLeft } = totpCode(seed, Date.now())
      if (msLeft >= SHORTEST_CODE_LIFE_MS && code !== used.get(seed)) {
        used.set(seed, code)
        this.#redactor.add(code)
        return code
      }
      await sleep(msLeft, undefined, { signal })
    }
  }
}
