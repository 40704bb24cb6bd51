/** Which account a run acts as, settled before it starts. */

import type { Accounts } from '#main/accounts/accounts'
import { ActingAs } from '#main/accounts/acting-as'
import { ofSite } from '#main/accounts/sites'
import { fingerprintOf, usernamesOf } from '#main/accounts/usernames'
import { accountsOf } from '#main/routines/accounts'
import { refuse } from '#shared/errors'
import type { Procedure } from '#shared/model/routines'
import { routineOf, type RunSource, type RunSpec } from '#shared/model/runs'
import type { RunEvent } from '#shared/model/runs/events'

/** Rejects if the account that was chosen for the run is somebody else than its routine's. */
export async function actingAsFor(
  spec: Pick<RunSpec, 'goal' | 'url' | 'login'> & RunSource,
  procedure: Procedure | undefined,
  accounts: Accounts,
): Promise<ActingAs> {
  const { goal, url, login } = spec
  const routine = routineOf(spec)
  const own = procedure && accountsOf(procedure)
  if (login !== null || own?.wanted.length || own?.mentioned.length) accounts.assertReadable()
  const isMoved = routine !== undefined && (routine.environment !== null || routine.startsAt !== undefined)
  const actingAs = new ActingAs(accounts, { login, startUrl: url, routine: own, isMoved })
  // With the vault locked, the run goes as far as it can without.
  if (login !== null || own?.wanted.length || accounts.list(url).length > 0) await accounts.open().catch(() => {})
  const { contradicted } = actingAs
  if (contradicted)
    refuse(
      `"${goal}" acts as ${actingAs.describe(contradicted)}, and "${login}" is somebody else. ` +
        'Run it without choosing an account, or edit it to name the other one.',
    )
  return actingAs
}

/** The account's name, if it has a saved sign-in for the site of `url`. */
export function signInAt(url: string, name: string | null | undefined, accounts: Accounts): string | null {
  const record = name ? accounts.find(name) : undefined
  return record?.signIn && ofSite([record.signIn], url).length > 0 ? record.name : null
}

/** The account whose saved sign-in for this site is that of this user. With no user, one of nobody known, if it is alone. */
export function signInOfUser(url: string, user: string | undefined, accounts: Accounts): string | null {
  const saved = accounts.list(url).filter(({ signIn }) => signIn)
  const fitting = saved.find((record) => {
    const users = Object.values(usernamesOf(record)).map(fingerprintOf)
    return user === undefined ? users.length === 0 && saved.length === 1 : users.includes(user)
  })
  return fitting?.name ?? null
}

/** For Run again: the operator may have kept the sign-in that they made in that very run. */
export async function signInKeptFrom(events: RunEvent[], url: string, accounts: Accounts): Promise<string | null> {
  if (!events.some((event) => event.type === 'handed_back' && event.signedIn)) return null
  await accounts.open().catch(() => {})
  return signInOfUser(url, events.findLast((event) => event.type === 'signed_in')?.user, accounts)
}
