import { findNamed } from '#shared/text/names'
import { originsOf } from './account-views.ts'
import type { Accounts } from './accounts.ts'
import { siteOf } from './sites.ts'
import { disagree, fingerprintOf, usernamesOf } from './usernames.ts'
import type { AccountRecord } from './vault/contents.ts'

/** Who is to be signed in: an account by its name, a person by the fingerprint of their username, or whoever the site has. */
export interface Wanted {
  name?: string | null
  user?: string
}

export interface RoutineAccounts {
  /** In the order in which it signs in. */
  wanted: Wanted[]
  /** The names in its placeholders. */
  mentioned: string[]
}

export interface RunIdentity {
  /** The account that was chosen for the run. */
  login: string | null
  startUrl: string
  /** Absent for a goal or a program's session, whose decider chooses for itself. */
  routine?: RoutineAccounts
  /** The routine runs at other addresses than it was made for. */
  isMoved?: boolean
}

const isNamed = ({ name, user }: Wanted): boolean => Boolean(name ?? user)
const isSite = (url: string): boolean => /^https?:/.test(url)

/**
 * Decides whose password a run may use where. It never falls back on another person's account just because that is the
 * only one left.
 */
export class ActingAs {
  readonly #accounts: Accounts
  readonly #identity: RunIdentity
  readonly #named: Wanted[]

  constructor(accounts: Accounts, identity: RunIdentity) {
    this.#accounts = accounts
    this.#identity = identity
    this.#named = identity.routine?.wanted.filter(isNamed) ?? []
  }

  /** The accounts whose placeholders may be filled in at this origin. */
  allowedAt(origin: string): AccountRecord[] {
    const here = this.#accounts.withPasswordAt(origin)
    if (!this.#isBoundAt(origin)) return here
    const { wanted = [], mentioned = [] } = this.#identity.routine ?? {}
    const own = wanted.map((each) => this.choose(each, origin)?.id)
    return here.filter((record) => own.includes(record.id) || mentioned.some((name) => findNamed([record], name)))
  }

  /** The accounts that a decider is told about at this origin. */
  offeredAt(origin: string): AccountRecord[] {
    if (this.#isBoundAt(origin) || !this.#loginIsSomebodyAt(origin)) return this.allowedAt(origin)
    return [this.#passwordOf(this.#login, origin) ?? []].flat()
  }

  /** The account to sign in with where no decider chooses. Undefined means that the person must be asked. */
  choose(wanted: Wanted, origin: string): AccountRecord | undefined {
    if (isNamed(wanted)) {
      const mayStandIn = this.#identity.login !== null && !this.#isKnownAt(wanted, origin)
      return this.#passwordOf(wanted, origin) ?? (mayStandIn ? this.#passwordOf(this.#login, origin) : undefined)
    }
    const own = this.#named.find((each) => this.#isKnownAt(each, origin)) ?? (this.#isBoundAt(origin) && this.#named[0])
    if (own) return this.choose(own, origin)
    const { routine } = this.#identity
    const followsLogin = routine ? this.#isKnownAt(this.#login, origin) : this.#loginIsSomebodyAt(origin)
    if (followsLogin) return this.#passwordOf(this.#login, origin)
    const [only, another] = this.#accounts.withPasswordAt(origin)
    return only && !another && !(routine && this.#hadRemovedRival(only, origin)) ? only : undefined
  }

  /** The accounts that are offered at another address of this site, and only lack this origin. */
  offeredElsewhereOnSite(origin: string): AccountRecord[] {
    if (!isSite(origin) || this.offeredAt(origin).length > 0) return []
    return this.#accounts.list(origin).filter(({ id, password }) => {
      // A password that has only been used over HTTPS is not offered to an HTTP address.
      const others = (password?.origins ?? []).filter(
        (each) => siteOf(each) === siteOf(origin) && (origin.startsWith('https:') || each.startsWith('http:')),
      )
      return (
        !password?.origins.includes(origin) && others.some((each) => this.offeredAt(each).some((one) => one.id === id))
      )
    })
  }

  /** The routine's account, if the one that was chosen for the run is known to be somebody else. */
  get contradicted(): Wanted | undefined {
    const chosen = this.#find(this.#login)
    const origins = chosen ? originsOf(chosen) : []
    const own = this.#named.find((each) => origins.some((origin) => this.#isKnownAt(each, origin)))
    if (!chosen || !own) return undefined
    const record = this.#find(own)
    if (record) return disagree(usernamesOf(record), usernamesOf(chosen)) ? own : undefined
    const [wanted, found] = [this.#usersOf(own), this.#usersOf(this.#login)]
    const isUnknown = found.length === 0 && own.user !== undefined
    return isUnknown || found.some((user) => wanted.includes(user)) ? undefined : own
  }

  /** The routine's account, if nobody knows whose the chosen sign-in is, and the site has or had a third that it could be. */
  get unconfirmed(): AccountRecord | undefined {
    const chosen = this.#find(this.#login)
    const [origin] = chosen?.signIn?.origins ?? []
    if (!chosen || origin === undefined || this.#usersOf(this.#login).length > 0) return undefined
    const own = this.#find(this.#named.find((each) => this.#isKnownAt(each, origin)) ?? {})
    if (!own || own.id === chosen.id || this.#usersOf(own).length === 0) return undefined
    const hasThird = this.#accounts.list(origin).some(({ id }) => id !== own.id && id !== chosen.id)
    return hasThird || this.#hadRemovedRival(own, origin) ? own : undefined
  }

  /** The routine's account, if this username at this origin is known to be somebody else's. */
  displacedBy(username: string, origin: string): Wanted | undefined {
    if (!this.#identity.routine) return undefined
    const named = this.#named.filter((each) => this.#isKnownAt(each, origin))
    const expected = named.length > 0 ? named : [this.#login].filter((each) => this.#isKnownAt(each, origin))
    const users = expected.flatMap((each) => this.#usersOf(each))
    return users.length === 0 || users.includes(fingerprintOf(username)) ? undefined : expected[0]
  }

  /** For the operator: `the account "alice"`. */
  describe(wanted: Wanted): string {
    const { name, user } = wanted
    const record =
      this.#find(wanted) ??
      this.#accounts.list(this.#identity.startUrl).find((each) => user && this.#usersOf(each).includes(user))
    if (record) return `the account "${record.name}"`
    const removed = name
      ? this.#accounts.removalOf(name)
      : this.#accounts.removals.find(({ users }) => users.includes(user ?? ''))
    if (removed) return `the removed account "${removed.name}"`
    return name ? `the account "${name}" (which is not here)` : 'the user who made the routine'
  }

  get #login(): Wanted {
    return { name: this.#identity.login }
  }

  #find({ name }: Wanted): AccountRecord | undefined {
    return name ? this.#accounts.find(name) : undefined
  }

  #usersOf(wanted: Wanted): string[] {
    const { name, user } = wanted
    const record = this.#find(wanted)
    if (record) return Object.values(usernamesOf(record)).map(fingerprintOf)
    return (name ? this.#accounts.removalOf(name)?.users : user ? [user] : []) ?? []
  }

  /** The wanted account if it has a password here, or else an account with the same username that has. */
  #passwordOf(wanted: Wanted, origin: string): AccountRecord | undefined {
    const here = this.#accounts.withPasswordAt(origin)
    const [id, users] = [this.#find(wanted)?.id, this.#usersOf(wanted)]
    return (
      here.find((each) => each.id === id) ??
      here.find(({ password }) => password?.username && users.includes(fingerprintOf(password.username)))
    )
  }

  /** Whether `wanted` identifies one particular person at this site. A removed account still does. */
  #isKnownAt(wanted: Wanted, origin: string): boolean {
    if (!isSite(origin)) return false
    const record = this.#find(wanted)
    if (record) return originsOf(record).some((each) => siteOf(each) === siteOf(origin))
    const isRemembered = wanted.name ? this.#accounts.removalOf(wanted.name) !== undefined : wanted.user !== undefined
    return isRemembered && !this.#identity.isMoved
  }

  #loginIsSomebodyAt(origin: string): boolean {
    return this.#isKnownAt(this.#login, origin) && this.#usersOf(this.#login).length > 0
  }

  /** Whether the routine may use only its own accounts here. If one of them is missing, that holds for every site. */
  #isBoundAt(origin: string): boolean {
    const { startUrl } = this.#identity
    const isStartSite = isSite(origin) && isSite(startUrl) && siteOf(origin) === siteOf(startUrl)
    return this.#named.some((each) => isStartSite || !this.#find(each) || this.#isKnownAt(each, origin))
  }

  /**
   * Whether somebody else's account at this origin has been removed. A routine that names nobody may have been made
   * with that one.
   */
  #hadRemovedRival(record: AccountRecord, origin: string): boolean {
    const own = this.#usersOf(record)
    return this.#accounts.removals.some(
      ({ origins, users, name }) =>
        origins.includes(origin) &&
        (users.length > 0 ? !users.some((user) => own.includes(user)) : !findNamed([record], name)),
    )
  }
}
