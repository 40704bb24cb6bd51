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

export interface Casting {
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

/** Says whose password a run may use where. It never takes one person for another because no other is left. */
export class ActingAs {
  readonly #accounts: Accounts
  readonly #casting: Casting
  readonly #named: Wanted[]

  constructor(accounts: Accounts, casting: Casting) {
    this.#accounts = accounts
    this.#casting = casting
    this.#named = casting.routine?.wanted.filter(isNamed) ?? []
  }

  /** Those whose placeholders are filled in at this origin. */
  allowedAt(origin: string): AccountRecord[] {
    const here = this.#accounts.withPasswordAt(origin)
    if (!this.#isBoundAt(origin)) return here
    const { wanted = [], mentioned = [] } = this.#casting.routine ?? {}
    const own = wanted.map((each) => this.choose(each, origin)?.id)
    return here.filter((record) => own.includes(record.id) || mentioned.some((name) => findNamed([record], name)))
  }

  /** Those that a decider is told of. */
  offeredAt(origin: string): AccountRecord[] {
    if (this.#isBoundAt(origin) || !this.#loginIsSomebodyAt(origin)) return this.allowedAt(origin)
    return [this.#passwordOf(this.#login, origin) ?? []].flat()
  }

  /** The account to sign in with where no decider chooses. Undefined means that the person must be asked. */
  choose(wanted: Wanted, origin: string): AccountRecord | undefined {
    if (isNamed(wanted)) {
      const mayStandIn = this.#casting.login !== null && !this.#isKnownAt(wanted, origin)
      return this.#passwordOf(wanted, origin) ?? (mayStandIn ? this.#passwordOf(this.#login, origin) : undefined)
    }
    const own = this.#named.find((each) => this.#isKnownAt(each, origin)) ?? (this.#isBoundAt(origin) && this.#named[0])
    if (own) return this.choose(own, origin)
    const { routine } = this.#casting
    const followsLogin = routine ? this.#isKnownAt(this.#login, origin) : this.#loginIsSomebodyAt(origin)
    if (followsLogin) return this.#passwordOf(this.#login, origin)
    const [only, another] = this.#accounts.withPasswordAt(origin)
    return only && !another && !(routine && this.#hasOutlivedAnother(only, origin)) ? only : undefined
  }

  /** Those that would be used at this origin, if they had it beside their other addresses of the site. */
  nearly(origin: string): AccountRecord[] {
    if (!isSite(origin) || this.offeredAt(origin).length > 0) return []
    return this.#accounts.list(origin).filter(({ id, password }) => {
      // A password that has always travelled encrypted is not offered to an address that is not.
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
    return hasThird || this.#hasOutlivedAnother(own, origin) ? own : undefined
  }

  /** The routine's account, if this username at this origin is known to be somebody else's. */
  displacedBy(username: string, origin: string): Wanted | undefined {
    if (!this.#casting.routine) return undefined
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
      this.#accounts.list(this.#casting.startUrl).find((each) => user && this.#usersOf(each).includes(user))
    if (record) return `the account "${record.name}"`
    const removed = name
      ? this.#accounts.removalOf(name)
      : this.#accounts.removals.find(({ users }) => users.includes(user ?? ''))
    if (removed) return `the removed account "${removed.name}"`
    return name ? `the account "${name}" (which is not here)` : 'the user who made the routine'
  }

  get #login(): Wanted {
    return { name: this.#casting.login }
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

  /** Its own password, or else that of an account with the same username. */
  #passwordOf(wanted: Wanted, origin: string): AccountRecord | undefined {
    const here = this.#accounts.withPasswordAt(origin)
    const [id, users] = [this.#find(wanted)?.id, this.#usersOf(wanted)]
    return (
      here.find((each) => each.id === id) ??
      here.find(({ password }) => password?.username && users.includes(fingerprintOf(password.username)))
    )
  }

  /** Whether it stands for one particular person at this site, as an account that has been removed still does. */
  #isKnownAt(wanted: Wanted, origin: string): boolean {
    if (!isSite(origin)) return false
    const record = this.#find(wanted)
    if (record) return originsOf(record).some((each) => siteOf(each) === siteOf(origin))
    const isRemembered = wanted.name ? this.#accounts.removalOf(wanted.name) !== undefined : wanted.user !== undefined
    return isRemembered && !this.#casting.isMoved
  }

  #loginIsSomebodyAt(origin: string): boolean {
    return this.#isKnownAt(this.#login, origin) && this.#usersOf(this.#login).length > 0
  }

  /** Whether the routine is held to its own accounts here. The site of one that is missing could be any. */
  #isBoundAt(origin: string): boolean {
    const { startUrl } = this.#casting
    const isStartSite = isSite(origin) && isSite(startUrl) && siteOf(origin) === siteOf(startUrl)
    return this.#named.some((each) => isStartSite || !this.#find(each) || this.#isKnownAt(each, origin))
  }

  /** A routine that names nobody may have been made as the one that has been removed. */
  #hasOutlivedAnother(record: AccountRecord, origin: string): boolean {
    const own = this.#usersOf(record)
    return this.#accounts.removals.some(
      ({ origins, users, name }) =>
        origins.includes(origin) &&
        (users.length > 0 ? !users.some((user) => own.includes(user)) : !findNamed([record], name)),
    )
  }
}
