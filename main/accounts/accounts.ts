import { randomUUID } from 'node:crypto'
import { SerialQueue } from '#main/base/queues'
import type { Redactor } from '#main/secrets/redactor'
import type { InputOf } from '#shared/commands'
import { explainIssues, refuse, WheelhouseError } from '#shared/errors'
import { type AccountPart, type CredentialSecrets, DEFAULT_TERMS, type Terms, VaultName } from '#shared/model/accounts'
import { byName, findNamed, foldName, nameOfSite, namer, namesOf } from '#shared/text/names'
import type { AccountRecords } from './account-records.ts'
import type { AccountSecrets, Spare } from './account-secrets.ts'
import { originsOf } from './account-views.ts'
import { checkCredential, type Credential } from './credentials.ts'
import { mergeStates } from './site-state/merge.ts'
import { SIGNED_OUT, type SiteState } from './site-state/site-state.ts'
import { ofSite, siteOf } from './sites.ts'
import { parseSeed } from './totp.ts'
import { disagree, fingerprintOf, isOtherUser, isSameUser, type Usernames, usernamesOf } from './usernames.ts'
import type { AccountRecord, Removal } from './vault/contents.ts'

export interface SignInToKeep {
  origins: string[]
  usernames: Usernames
  state: SiteState
}

/** Some or all of what an account signs in with at one origin. */
export type SecretsForOrigin = Partial<CredentialSecrets> & { origin: string; name?: string; sparePassword?: string }

export type ProfileFolder = ReturnType<AccountSecrets['profileOf']>

/** A sign-in that the person is about to make in an account's profile. */
export interface ProfilePlan {
  folder: ProfileFolder
  url: string
  /** Makes the profile the account's sign-in, in place of one that was saved. */
  keep: () => Promise<void>
}

const PART_NAMES: Record<AccountPart, string> = { password: 'password', signIn: 'saved sign-in' }

function checkName(name: string): string {
  const { data, error } = VaultName.safeParse(name)
  return error ? refuse(explainIssues(error)) : data
}

function newRecord(name: string): AccountRecord {
  return {
    id: randomUUID(),
    name: checkName(name),
    formerNames: [],
    terms: DEFAULT_TERMS,
    password: null,
    signIn: null,
  }
}

/** The operator's accounts on all sites. Every method that takes a name also accepts a former name. */
export class Accounts {
  readonly #records: AccountRecords
  readonly #secrets: AccountSecrets
  readonly #redactor: Redactor
  readonly #queue = new SerialQueue()

  constructor(records: AccountRecords, secrets: AccountSecrets, redactor: Redactor) {
    this.#records = records
    this.#secrets = secrets
    this.#redactor = redactor
  }

  /** Why the list of accounts cannot be read, or null. While it cannot, the list looks empty. */
  get damage(): string | null {
    return this.#records.damage
  }

  /** Throws if the list cannot be read, for callers that must not mistake that for having no accounts. */
  assertReadable(): void {
    if (this.damage) throw new WheelhouseError('failed', this.damage)
  }

  /** All accounts, or with `url` only those of its site. */
  list(url?: string): AccountRecord[] {
    const all = this.#records.all.map((record) => ({ record, origins: originsOf(record) }))
    return ofSite(all, url)
      .map(({ record }) => record)
      .sort(byName)
  }

  withPasswordAt(origin: string): AccountRecord[] {
    return this.#records.all.filter(({ password }) => password?.origins.includes(origin)).sort(byName)
  }

  find(name: string): AccountRecord | undefined {
    return findNamed(this.#records.all, name)
  }

  /** Throws unless there is such an account, with that part. */
  get(name: string, part?: AccountPart): AccountRecord {
    this.assertReadable()
    const record = this.find(name) ?? refuse(`There is no account "${name}".`)
    return !part || record[part] ? record : refuse(`The account "${record.name}" has no ${PART_NAMES[part]}.`)
  }

  /** Newest first. */
  get removals(): Removal[] {
    return this.#records.removals
  }

  /** When the account of this name, or a part of it, was last removed. */
  removalOf(name: string): Removal | undefined {
    const record = this.find(name)
    return record ? this.removals.find(({ id }) => id === record.id) : findNamed(this.removals, name)
  }

  /** Includes the names of removed accounts, since a routine may still use one and must not get somebody else. */
  get takenNames(): { name: string }[] {
    return [...this.#records.all, ...this.removals].flatMap(namesOf).map((name) => ({ name }))
  }

  freeName(origin: string, username = ''): string {
    const site = nameOfSite(origin)
    return namer(this.takenNames)(username ? `${username} at ${site}` : site)
  }

  /** Until the account has been verified with the key, its terms may only make a run ask more often. */
  termsOf(record: AccountRecord): Terms {
    const { terms } = record
    return this.#records.isAuthentic(record)
      ? terms
      : { ...DEFAULT_TERMS, ...(terms.approve === 'step' && { approve: 'step' }) }
  }

  /** Unseals the accounts, which makes their usernames known. Rejects while the vault is locked. */
  open(): Promise<void> {
    return this.#opened(() => {})
  }

  /** Reads a credential for use in a page. From now on the redactor hides its password and its seed. */
  async read(name: string): Promise<Credential> {
    const credential = await this.peek(name)
    const { password, totp } = credential
    this.#redactor.add(password)
    if (totp !== null) for (const form of [totp, parseSeed(totp).base32]) this.#redactor.add(form)
    return credential
  }

  /**
   * Reads a credential for comparing inside the engine. The redactor is not told, since hiding hundreds of passwords
   * would garble pages.
   */
  peek(name: string): Promise<Credential> {
    return this.#opened(() => this.#credentialOf(this.#authentic(name, 'password')))
  }

  /** Makes an account, or gives a password to the one of that name that only stays signed in. */
  add(given: InputOf<'credentials.add'>): Promise<void> {
    return this.#opened(() => this.#add(checkCredential(given)))
  }

  /** Changes the given fields, and keeps the others. */
  change(changes: InputOf<'credentials.change'>): Promise<void> {
    return this.#opened(() => this.#change(changes))
  }

  addAddress(name: string, origin: string): Promise<void> {
    return this.#opened(async () => {
      const { origins } = await this.#credentialOf(this.#authentic(name, 'password'))
      await this.#change({ name, origins: [...origins, origin] })
    })
  }

  /**
   * Stores in the account that is named, else in the one with this username at this origin, else in a new one. It
   * returns that account's name, and never gives a password another address or another user.
   */
  store({ origin, name, ...secrets }: SecretsForOrigin, { mayReplace = true } = {}): Promise<string> {
    return this.#opened(async () => {
      const { username, password, totp, sparePassword } = secrets
      const isHere = (record: AccountRecord): boolean =>
        (record.password?.origins ?? originsOf(record)).includes(origin)
      const usernameOf = (record: AccountRecord): string | undefined => usernamesOf(record)[siteOf(origin)]
      const record =
        name === undefined
          ? this.list(origin).find((each) => isHere(each) && isSameUser(usernameOf(each), username))
          : this.find(name)
      if (record && !isHere(record)) refuse(`The account "${record.name}" is not for ${origin}. Choose another name.`)
      if (record && isOtherUser(usernameOf(record), username)) refuse(otherUserMessage(record))
      const chosen = record?.name ?? name ?? this.freeName(origin, username)
      if (!record?.password) {
        if (password === undefined) refuse(`"${chosen}" has no password yet, and needs one first.`)
        const known = username ?? (record && usernameOf(record)) ?? ''
        await this.#add(checkCredential({ name: chosen, origins: [origin], username: known, password, totp }))
      } else if (mayReplace || (await this.#credentialOf(this.#authentic(chosen))).password === password)
        await this.#change(
          { name: chosen, password, totp },
          sparePassword ? { password: sparePassword, isNew: true } : undefined,
        )
      else refuse(`The account "${chosen}" has another password for this username. Change it on the Accounts screen.`)
      return chosen
    })
  }

  /** A password that a run has made, and that the site may have accepted without saying so. */
  unconfirmedPassword(name: string): Promise<string | undefined> {
    return this.#opened(async () => {
      const { spare } = await this.#secrets.readPassword(this.#authentic(name, 'password'))
      return spare?.isNew ? spare.password : undefined
    })
  }

  swapPasswords(name: string): Promise<void> {
    return this.#opened(async () => {
      const { secrets, spare } = await this.#secrets.readPassword(this.#authentic(name, 'password'))
      await this.#change(
        { name, password: spare?.password ?? refuse(`"${name}" has no other password.`) },
        { password: secrets.password, isNew: false },
      )
    })
  }

  /** The old name stays valid in routines, schedules, placeholders and other programs. */
  rename(name: string, to: string, alsoKnownAs: string[] = []): Promise<void> {
    return this.#opened(() => {
      const record = this.#authentic(name)
      const holder = this.find(to)
      if (holder && holder.id !== record.id) refuse(nameTakenMessage(holder, to))
      if (!holder) this.#assertNotAnothers(to, Object.values(usernamesOf(record)))
      const formerNames = [...new Set([...namesOf(record), ...alsoKnownAs])].filter(
        (each) => foldName(each) !== foldName(to),
      )
      const signIn = record.signIn && { ...record.signIn, spelling: undefined }
      return this.#records.put({ ...record, name: checkName(to), formerNames, signIn })
    })
  }

  setTerms(name: string, terms: Terms): Promise<void> {
    return this.#opened(() => this.#records.put({ ...this.#authentic(name), terms }))
  }

  readSignIn(name: string): Promise<SiteState> {
    return this.#opened(() => this.#secrets.readSignIn(this.#authentic(name, 'signIn')))
  }

  /**
   * Makes an account, or keeps the sign-in in the one of that name, and returns the sign-in's id. One that is there
   * already is replaced only by a sign-in that is known to be the same person's.
   */
  keepSignIn(name: string, { origins, usernames, state }: SignInToKeep): Promise<string> {
    return this.#opened(async () => {
      const old = this.find(name) && this.#authentic(name)
      const known = old ? usernamesOf(old) : {}
      if (old && disagree(known, usernames)) refuse(otherUserMessage(old))
      if (old?.signIn?.inProfile)
        refuse(`"${old.name}" stays signed in through its browser profile. Choose another name, or sign in there.`)
      if (old?.signIn && !Object.keys(usernames).some((site) => known[site]))
        refuse(
          `"${old.name}" has a saved sign-in, which may be somebody else's. Choose another name, or forget that one first.`,
        )
      if (!old) this.#assertNotAnothers(name, Object.values(usernames))
      const record = old ?? newRecord(name)
      return this.#putSignIn(record, { id: randomUUID(), origins, usernames }, state)
    })
  }

  /** Nothing is stored before `keep`. Without `url`, the person starts at the account's first address. */
  planProfile(name: string, url?: string): Promise<ProfilePlan> {
    return this.#opened(async () => {
      const old = this.find(name) && this.#authentic(name)
      if (!old) this.#assertNotAnothers(name, [])
      const planned = old ?? newRecord(name)
      const start =
        url ?? originsOf(planned)[0] ?? refuse(`There is no account "${name}" yet. Give the site's address too.`)
      // Sets up a new vault, which settles whether there is a keychain.
      await this.#records.assertWritable()
      const keep = (): Promise<void> =>
        this.#opened(async () => {
          if (this.find(name)?.id !== old?.id) refuse(`The account "${name}" was made or removed meanwhile. Try again.`)
          const record = old ? this.#authentic(name) : planned
          const { signIn } = record
          const id = signIn?.inProfile ? signIn.id : randomUUID()
          const origins = [...(signIn?.origins ?? []), new URL(start).origin]
          await this.#putSignIn(record, { id, origins, usernames: signIn?.usernames, inProfile: true }, SIGNED_OUT)
        })
      return { folder: this.#secrets.profileOf(planned), url: start, keep }
    })
  }

  /** Undefined unless the account stays signed in through a browser profile. */
  profileOf(name: string): ProfileFolder | undefined {
    const record = this.find(name)
    return record?.signIn?.inProfile && this.#secrets.profileOf(record)
  }

  /** Unlike a saved sign-in, a profile cannot be left as it was when a run signs in as somebody else. */
  noteProfileUser(name: string, isOther: boolean): Promise<void> {
    return this.#opened(async () => {
      const record = this.#authentic(name, 'signIn')
      if (record.signIn && Boolean(record.signIn.hasOtherUser) !== isOther)
        await this.#records.put({ ...record, signIn: { ...record.signIn, hasOtherUser: isOther || undefined } })
    })
  }

  eraseProfilesWith(eraseProfile: (path: string) => Promise<void>): void {
    this.#secrets.eraseProfile = eraseProfile
  }

  /** Keeps what a run changed between `base` and `next`. A sign-in that was forgotten or replaced meanwhile stays so. */
  refreshSignIn(id: string, usernames: Usernames, base: SiteState, next: SiteState): Promise<void> {
    return this.#opened(async () => {
      const record = this.#records.all.find(({ signIn }) => signIn?.id === id)
      if (!record?.signIn) return
      this.#records.assertAuthentic(record)
      if (disagree(usernamesOf(record), usernames)) refuse(otherUserMessage(record))
      const stored = await this.#secrets.readSignIn(record)
      await this.#secrets.writeSignIn(record, mergeStates({ stored, base, next }))
      const all = { ...record.signIn.usernames, ...usernames }
      await this.#records.put({
        ...record,
        signIn: { ...record.signIn, usernames: all, updatedAt: new Date().toISOString() },
      })
    })
  }

  /** Removes the whole account or one part. It needs no key, so it works on a locked vault too. */
  remove(name: string, part?: AccountPart, options?: { wasInUse: boolean }): Promise<void> {
    return this.#queue.add(() =>
      this.#records.remove(this.get(name, part), part ? [part] : ['password', 'signIn'], options),
    )
  }

  async settled(): Promise<void> {
    await this.#queue.settled
  }

  #opened<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return this.#queue.add(async () => {
      await this.#records.open()
      return work()
    })
  }

  /** What still names a removed account would otherwise act as whoever gets that name. */
  #assertNotAnothers(name: string, usernames: string[]): void {
    const { wasInUse, users = [] } = findNamed(this.removals, name) ?? {}
    if (wasInUse && users.length > 0 && !usernames.some((username) => users.includes(fingerprintOf(username))))
      refuse(
        `"${name}" was the account of another username, and was still in use when it was removed. Choose another name.`,
      )
  }

  #authentic(name: string, part?: AccountPart): AccountRecord {
    const record = this.get(name, part)
    this.#records.assertAuthentic(record)
    return record
  }

  async #putSignIn(
    record: AccountRecord,
    given: Omit<NonNullable<AccountRecord['signIn']>, 'updatedAt'>,
    state: SiteState,
  ): Promise<string> {
    // Terms that were granted for one site are reset when the account gains another site.
    const sites = originsOf(record).map(siteOf)
    const isWider = record.terms.approve !== 'step' && given.origins.some((origin) => !sites.includes(siteOf(origin)))
    const signIn = { ...given, origins: [...new Set(given.origins)], updatedAt: new Date().toISOString() }
    await this.#secrets.writeSignIn(record, state)
    await this.#records.put({ ...record, signIn, terms: isWider ? DEFAULT_TERMS : record.terms })
    return signIn.id
  }

  async #credentialOf(record: AccountRecord): Promise<Credential> {
    const { origins, secrets } = await this.#secrets.readPassword(record)
    return { name: record.name, origins, ...secrets }
  }

  async #add(credential: Credential): Promise<void> {
    const { name, origins, username } = credential
    const old = this.find(name) && this.#authentic(name)
    if (old?.password) refuse(nameTakenMessage(old, name))
    if (!old) this.#assertNotAnothers(name, [username])
    if (old && origins.some((origin) => isOtherUser(usernamesOf(old)[siteOf(origin)], username)))
      refuse(otherUserMessage(old))
    await this.#putPassword(old ?? newRecord(name), credential)
  }

  async #change({ name, ...given }: InputOf<'credentials.change'>, newSpare?: Spare): Promise<void> {
    const record = this.#authentic(name, 'password')
    const { origins, secrets, spare } = await this.#secrets.readPassword(record)
    const old = { name: record.name, origins, ...secrets }
    const changes = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined))
    const credential = checkCredential({ ...old, ...changes })
    // The saved sign-in belongs to the old username, so it is removed.
    if (record.signIn && isOtherUser(old.username, credential.username)) await this.#records.remove(record, ['signIn'])
    await this.#putPassword(
      this.get(name),
      credential,
      newSpare ?? (credential.password === old.password ? spare : undefined),
    )
  }

  async #putPassword(
    record: AccountRecord,
    { name: _name, origins, ...secrets }: Credential,
    spare?: Spare,
  ): Promise<void> {
    await this.#secrets.writePassword(record, { origins, secrets, spare })
    const { username, totp } = secrets
    await this.#records.put({
      ...record,
      password: {
        origins,
        username,
        hasTotp: totp !== null,
        hasSpare: spare !== undefined || undefined,
        updatedAt: new Date().toISOString(),
      },
    })
  }
}

const otherUserMessage = ({ name }: AccountRecord): string =>
  `The account "${name}" has another username. Choose another name.`

function nameTakenMessage({ name }: AccountRecord, wanted: string): string {
  return foldName(name) === foldName(wanted)
    ? `There is an account "${name}" already. Change it, or use another name.`
    : `"${wanted}" is a former name of the account "${name}", and still stands for it. Use another name.`
}
