import { unlessPageFails } from '#main/browser/errors'
import type { Session } from '#main/browser/session'
import { readCookies } from '#main/browser/site-state'
import type { Turn } from '#main/browser/turn'
import type { Borders } from '#main/policy/borders'
import { Keyholder } from '#main/vault/keyholder'
import type { Redactor } from '#main/vault/redactor'
import { ofOrigins } from '#main/vault/site-scope'
import { SIGNED_OUT, type SiteState } from '#main/vault/site-state'
import type { Vault } from '#main/vault/vault'
import { originOf } from '#shared/address'
import type { RunState } from '#shared/runs'
import type { Offers } from './offers.ts'
import type { RunLogin } from './run-login.ts'

type Cookies = SiteState['cookies']

export interface SignInsOptions {
  runId: string
  vault: Vault
  redactor: Redactor
  /** Absent where a sign-in is not worth keeping. */
  offers: Offers | undefined
  borders: Borders
  login: RunLogin
}

const cookiesOf = async ({ workspace }: Session): Promise<Cookies> =>
  ((await readCookies(workspace.tabs.lease)) ?? []).map((cookie) => ({ ...cookie }))

/** The three ways in which a run gets signed in: by its saved login, by a stored credential, and by the person. */
export class SignIns {
  readonly keyholder: Keyholder
  readonly #options: SignInsOptions
  #cookiesBeforeTakeover: Promise<Cookies> = Promise.resolve([])
  #urlsBeforeTakeover: string[] = []
  #hasStarted = false

  constructor(options: SignInsOptions) {
    this.#options = options
    this.keyholder = new Keyholder(options.vault.credentials, options.redactor, (origin) =>
      this.#note([origin], 'credential'),
    )
  }

  /** Looks at the start page, once. Says so if the login has expired, and returns a state if only the person can help. */
  async checkStart(turn: Turn, notify: (text: string) => void): Promise<RunState | undefined> {
    const { login, borders } = this.#options
    if (this.#hasStarted) return undefined
    await turn.settle()
    this.#hasStarted = true
    // Wherever the operator's own address leads is their choice too.
    borders.trust(turn.tab.url)
    if (login.hasIdentity) this.#hold(login.origins)
    if (login.name === null) return undefined
    if (!login.isSaved) notify(`There is no login "${login.name}" yet. This run will save it.`)
    if (!login.isSaved || !(await asksToSignIn(turn).catch(unlessPageFails))) return undefined

    const expiry = `The saved login "${login.name}" has expired.`
    const [credential] = this.keyholder.at(originOf(turn.tab.url))
    if (!credential) return { phase: 'needs_person', reason: `${expiry} Take control, and sign in again.` }
    notify(`${expiry} The agent can sign in with the credential "${credential.name}".`)
    return undefined
  }

  beginTakeover(session: Session): void {
    this.#options.login.isTakenOver = true
    this.#cookiesBeforeTakeover = cookiesOf(session)
    this.#urlsBeforeTakeover = session.workspace.tabs.all.map(({ url }) => url)
  }

  /** If the person signed in, offers to keep that, and returns true. */
  async endTakeover(session: Session): Promise<boolean> {
    const { runId, login, borders, offers } = this.#options
    const { tabs } = session.workspace
    borders.trust(...tabs.all.map(({ url }) => url).filter((url) => !this.#urlsBeforeTakeover.includes(url)))
    const origin = originOf(tabs.current.url)
    const typed = session.takeSignIn() ?? ((await this.#gainedSession(session, origin)) ? { origin } : null)
    login.isTakenOver = false
    if (!typed) return false
    this.#note(
      [typed.origin, origin].filter((each) => /^https?:/.test(each)),
      'person',
    )
    const mayKeep = login.name === null && !login.isBorrowed
    const keepLogin = (name: string): Promise<void> => login.keepAs(name, session.workspace.tabs)
    // Not awaited: comparing with the vault may have to wait for the keychain.
    void offers?.make(runId, { typed, keepLogin: mayKeep ? keepLogin : undefined })
    return true
  }

  /** Signing in by a passkey, a link or another device types no secret, but gets a cookie that scripts cannot read. */
  async #gainedSession(session: Session, origin: string): Promise<boolean> {
    if (!/^https?:/.test(origin)) return false
    const names = (cookies: Cookies): string[] =>
      ofOrigins({ ...SIGNED_OUT, cookies }, [origin]).cookies.flatMap(({ name, httpOnly }) => (httpOnly ? [name] : []))
    const before = names(await this.#cookiesBeforeTakeover)
    return names(await cookiesOf(session)).some((name) => !before.includes(name))
  }

  #note(origins: string[], by: 'credential' | 'person'): void {
    this.#options.login.noteSignIn(origins, by)
    this.#hold(origins)
  }

  #hold(origins: string[]): void {
    this.#options.borders.trust(...origins)
    this.#options.borders.holdLogin()
  }
}

async function asksToSignIn(turn: Turn): Promise<boolean> {
  return turn.ask(await turn.document(), 'asksToSignIn')
}
