/** Tells whether two sign-ins are of one person. */

import { createHash } from 'node:crypto'
import { foldName } from '#shared/text/names'
import { siteOf } from './sites.ts'
import type { AccountRecord } from './vault/contents.ts'

/** Who is signed in, by site. */
export type Usernames = Record<string, string>

/** Stands for a username in what is not encrypted, such as a journal or a routine. */
export const fingerprintOf = (username: string): string =>
  createHash('sha256')
    .update(`Wheelhouse user ${foldName(username)}`)
    .digest('hex')
    .slice(0, 16)

export const isSameUser = (one: string | undefined, other: string | undefined): boolean =>
  Boolean(one && other && foldName(one) === foldName(other))

/** Whether both usernames are known and differ. */
export const isOtherUser = (one: string | undefined, other: string | undefined): boolean =>
  Boolean(one && other) && !isSameUser(one, other)

/** Who the account is at each of its sites, as far as that is known. */
export function usernamesOf({ password, signIn }: Pick<AccountRecord, 'password' | 'signIn'>): Usernames {
  const { username, origins = [] } = password ?? {}
  return { ...signIn?.usernames, ...(username && Object.fromEntries(origins.map((each) => [siteOf(each), username]))) }
}

export const disagree = (one: Usernames, other: Usernames): boolean =>
  Object.entries(one).some(([site, username]) => isOtherUser(username, other[site]))
