import { setTimeout as sleep } from 'node:timers/promises'
import type { ProfileFolder } from '#main/accounts/accounts'
import { Changes } from '#main/base/changes'
import { SerialQueue } from '#main/base/queues'
import { erase } from '#main/base/store/files'
import { refuse, WheelhouseError } from '#shared/errors'
import type { OwnBrowser } from '#shared/model/runs'
import type { Lease } from '../launch/pool.ts'
import { isBrowserRunning } from '../launch/user-data.ts'
import { keepSessionCookies, leaseProfile, type OrdinaryBrowser, startOrdinaryBrowser } from './profile-browsers.ts'
import { createProfile, profileExists } from './profile-folder.ts'

const LOOK_MS = 500

/** Who has a profile: a run, or the person in a window of their own. */
export type ProfileUser = 'run' | 'person'

/** What the turns on one profile share. */
class Profile {
  readonly changes = new Changes()
  /** Starting a browser, closing it and erasing the folder never overlap. */
  readonly #work = new SerialQueue()
  readonly line: object[] = []
  holder: ProfileTurn | undefined
  #close: (() => Promise<void>) | undefined

  /** Starts a browser, in place of the one that is open. */
  open<Opened>(start: () => Promise<Opened>, close: (opened: Opened) => Promise<void>): Promise<Opened> {
    return this.whileClosed(async () => {
      const opened = await start()
      this.#close = () => close(opened)
      return opened
    })
  }

  whileClosed<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    return this.#work.add(async () => {
      await this.#close?.()
      this.#close = undefined
      return task()
    })
  }
}

/** One user's claim on a profile. It has the profile to itself from the end of `wait` until `end`. */
export class ProfileTurn {
  readonly user: ProfileUser
  readonly #profile: Profile
  readonly #folder: ProfileFolder
  readonly #over = new AbortController()

  constructor(profile: Profile, folder: ProfileFolder, user: ProfileUser) {
    this.user = user
    this.#profile = profile
    this.#folder = folder
  }

  /** `onWaiting` hears who has the profile, if somebody does. The person goes ahead of the runs that wait. */
  async wait(given?: AbortSignal, onWaiting?: (holder: ProfileUser) => void): Promise<void> {
    const profile = this.#profile
    const { line, changes } = profile
    const signal = AbortSignal.any([this.#over.signal, ...(given ? [given] : [])])
    const ticket = {}
    const isUp = (): boolean => (profile.holder ? profile.holder === this : line[0] === ticket)
    signal.throwIfAborted()
    if (profile.holder === this) return
    line.splice(this.user === 'person' ? 0 : line.length, 0, ticket)
    changes.notify()
    try {
      let told: ProfileUser | undefined
      const tell = (holder: ProfileUser): void => {
        if (holder !== told) onWaiting?.(holder)
        told = holder
      }
      for (;;) {
        if (!isUp()) tell(profile.holder?.user ?? 'run')
        await changes.until(isUp, { signal })
        // A browser may have outlived the engine that started it, or have restarted itself for an update.
        const isOpen = profile.holder !== this && (await isBrowserRunning(this.#folder.path))
        signal.throwIfAborted()
        if (!isOpen && isUp()) break
        tell('person')
        await sleep(LOOK_MS, null, { signal })
      }
      profile.holder = this
    } finally {
      line.splice(line.indexOf(ticket), 1)
      changes.notify()
    }
  }

  /** Resolves to whether somebody waits for the profile, once they do or the turn is over. */
  untilWanted(): Promise<boolean> {
    const { line, changes } = this.#profile
    return changes.until(() => line.length > 0, { signal: this.#over.signal }).catch(() => false)
  }

  /** Waits for the turn. A lease that it gave earlier is closed. */
  async lease(choice: OwnBrowser, assertUsable: () => void, signal?: AbortSignal): Promise<Lease> {
    await this.wait(signal)
    const start = (): Promise<Lease> => {
      this.#over.signal.throwIfAborted()
      assertUsable()
      if (profileExists(this.#folder)) return leaseProfile(this.#folder, choice)
      const remedy = 'Choose "Sign in with your browser" on the Accounts screen, or run: wheelhouse account sign-in'
      throw new WheelhouseError('failed', `This account's browser profile is not on this computer. ${remedy}`)
    }
    return this.#profile.open(start, (lease) => lease.release())
  }

  /** Makes the profile if there is none. If the browser or `onOpen` then fails, it is erased again. */
  async openForPerson(url: string, onOpen: () => Promise<void>): Promise<OrdinaryBrowser> {
    await this.wait()
    const folder = this.#folder
    const isNew = !profileExists(folder)
    const start = async (): Promise<OrdinaryBrowser> => {
      if (isNew) await createProfile(folder).then(() => keepSessionCookies(folder))
      return startOrdinaryBrowser(folder, url)
    }
    try {
      const browser = await this.#profile.open(start, (opened) => opened.close())
      await onOpen()
      return browser
    } catch (error) {
      if (isNew) await this.#profile.whileClosed(() => erase(folder.path))
      throw error
    }
  }

  /** Closes its browser, and lets the next in. */
  async end(): Promise<void> {
    this.#over.abort(new WheelhouseError('failed', 'The session has ended.'))
    const profile = this.#profile
    if (profile.holder !== this) return
    await profile.whileClosed(() => {
      if (profile.holder === this) profile.holder = undefined
      profile.changes.notify()
    })
  }
}

/**
 * The accounts' browser profiles. Only one browser can have a profile open, and the tabs of two runs in it would share
 * their workers and storage, so that a write could not be told to be one run's. Its users therefore take turns.
 */
export class Profiles {
  readonly #profiles = new Map<string, Profile>()

  turn(folder: ProfileFolder, user: ProfileUser): ProfileTurn {
    return new ProfileTurn(this.#at(folder.path), folder, user)
  }

  /** Closes the browser on it first, which ends a run that is using it. */
  erase(path: string): Promise<void> {
    return this.#at(path).whileClosed(async () => {
      if (await isBrowserRunning(path)) refuse("This account's profile is open in a browser. Quit that, and try again.")
      await erase(path)
    })
  }

  async close(): Promise<void> {
    await Promise.all([...this.#profiles.values()].map((profile) => profile.whileClosed(() => {})))
  }

  #at(path: string): Profile {
    const profile = this.#profiles.get(path) ?? new Profile()
    this.#profiles.set(path, profile)
    return profile
  }
}
