import { setTimeout as sleep } from 'node:timers/promises'
import { WheelhouseError } from '#shared/errors'
import type { CredentialSecrets, CredentialSummary } from '#shared/vault'
import { fillPlaceholders, type Placeholder, placeholdersIn } from './placeholders.ts'
import type { Redactor } from './redactor.ts'
import { totpCode } from './totp.ts'
import type { Vault } from './vault.ts'

/** A code must outlive its typing, and the decision that submits it, where a site allows no lateness. */
const SHORTEST_CODE_LIFE_MS = 3000
/** Hiding a username such as `admin` would garble the pages, and tell the model the word. */
const PLAIN_WORD = /^\p{L}{0,12}$/u

type Credentials = Pick<Vault['credentials'], 'list' | 'find' | 'read'>

/** Sites refuse a code that has been used, by whichever run. */
const lastCodes = new WeakMap<Credentials, Map<string, string>>()

/** A session's one way to the stored credentials. It gives each out for its own origins alone. */
export class Keyholder {
  readonly #credentials: Credentials
  readonly #redactor: Redactor
  readonly #onUse: (origin: string) => void

  constructor(credentials: Credentials, redactor: Redactor, onUse: (origin: string) => void) {
    this.#credentials = credentials
    this.#redactor = redactor
    this.#onUse = onUse
  }

  at(origin: string): CredentialSummary[] {
    return this.#credentials.list().filter(({ origins }) => origins.includes(origin))
  }

  /** Why this placeholder cannot be filled in a frame of this origin. */
  refusal({ text, name, field }: Placeholder, origin: string): string | undefined {
    const credential = this.#credentials.find(name)
    if (!credential?.origins.includes(origin)) {
      // A credential of another site is not told apart from none, so that a page cannot have names tried out.
      const names = this.at(origin).map((each) => each.name)
      const instead = names.length > 0 ? `It has ${names.join(', ')}.` : 'Use ask_person to sign in.'
      return `the origin of that field, ${origin}, has no credential "${name}". ${instead}`
    }
    if (!/^(username|password|totp)$/.test(field)) return `${text} must end in .username, .password or .totp.`
    if (field === 'totp' && !credential.hasTotp) return `"${name}" makes no one-time codes. Use ask_person.`
    return undefined
  }

  /** The text with its placeholders filled in, all of which the redactor knows by then. */
  async reveal(text: string, origin: string, signal: AbortSignal): Promise<string> {
    const values = new Map<string, string>()
    for (const placeholder of placeholdersIn(text)) {
      const refusal = this.refusal(placeholder, origin)
      if (refusal) throw new WheelhouseError('usage', refusal)
      const { username, password, totp } = await this.#read(placeholder.name)
      const code = placeholder.field === 'totp' && totp ? await this.#freshCode(totp, signal) : undefined
      values.set(placeholder.text, code ?? (placeholder.field === 'username' ? username : password))
    }
    this.#onUse(origin)
    return fillPlaceholders(text, values)
  }

  /** For HTTP authentication, where nobody chooses: the origin's credential, if it has just one. */
  async onlyOneAt(origin: string): Promise<CredentialSecrets | undefined> {
    const [only, another] = this.at(origin)
    if (!only || another) return undefined
    const secrets = await this.#read(only.name)
    this.#onUse(origin)
    return secrets
  }

  async #read(name: string): Promise<CredentialSecrets> {
    const secrets = await this.#credentials.read(name)
    if (!PLAIN_WORD.test(secrets.username)) this.#redactor.add(secrets.username, { shownAs: '[username]' })
    return secrets
  }

  async #freshCode(seed: string, signal: AbortSignal): Promise<string> {
    const used = lastCodes.get(this.#credentials) ?? new Map<string, string>()
    lastCodes.set(this.#credentials, used)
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
