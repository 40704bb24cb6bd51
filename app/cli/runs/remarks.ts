import type { Client } from '#shared/commands/client'
import type { RunRequest } from '#shared/model/runs'
import { signInIn, withAccount } from '#shared/secrets/in-goals'
import { originOf } from '#shared/text/address'
import { findNamed } from '#shared/text/names'
import { agrees, canAsk } from '../terminal/ask.ts'
import { printNote } from '../terminal/terminal.ts'

/** What `run` points out or offers before it starts. */

/** Text that every shell takes as it is between double quotation marks. */
const QUOTABLE = /^[^-"“”$`\\!%\n][^"“”$`\\!%\n]*$/

/** A saved sign-in that the site has and the command does not name may have been forgotten, or mistyped. */
export async function remarkOnLogin(client: Client, { url, login, browser }: RunRequest): Promise<string | undefined> {
  if (browser.kind === 'attached') return browser.cdpUrl ? undefined : 'Choose Allow when your browser asks.'
  const logins = await client.call('logins.list', { url }).catch(() => [])
  const [first] = logins
  if (!first || (login !== null && findNamed(logins, login))) return undefined
  const hint = `To start signed in, use --login ${JSON.stringify(first.name)}.`
  return login === null ? hint : `This site has no saved sign-in ${JSON.stringify(login)} yet. ${hint}`
}

export async function remarkOnRoutine(client: Client, { goal, url }: RunRequest): Promise<string | undefined> {
  const [match] = await client.call('routines.match', { goal, url })
  if (!match) return undefined
  const { id, name } = match.routine
  const values = Object.entries(match.values).map(
    ([parameter, value]) => ` --param "${parameter}=${QUOTABLE.test(value) ? value : '…'}"`,
  )
  return `A saved routine may do this: wheelhouse routine run ${QUOTABLE.test(name) ? `"${name}"` : id}${values.join('')}`
}

/** Returns the goal as it is to run. */
export async function offerAccount(client: Client, { goal, url }: RunRequest): Promise<string> {
  const found = signInIn(goal)
  if (!found) return goal
  const { username, password } = found
  const origin = originOf(url)
  const whose = username ? `for ${JSON.stringify(username)} at ${origin}` : `for ${origin}`
  if (canAsk() && (await agrees(`The goal seems to hold a password. Move it into an account ${whose}?`))) {
    const { name } = await client.call('accounts.store', { origin, username, password })
    return withAccount(goal, found, { name, password })
  }
  printNote(
    `The goal seems to hold a password, which the model will not see. To keep it for later runs: wheelhouse account add NAME --origin ${origin}`,
  )
  return goal
}
