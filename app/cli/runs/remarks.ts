/** What `run` points out before it starts. */

import type { Client } from '#shared/commands/client'
import type { RunRequest } from '#shared/model/runs'
import { findNamed } from '#shared/text/names'

/** Every shell takes it as it is, between double quotation marks. */
const QUOTABLE = /^[^-"“”$`\\!%\n][^"“”$`\\!%\n]*$/

/** A saved sign-in that the site has and the command does not name may have been forgotten, or mistyped. */
export async function remarkOnLogin(client: Client, { url, login }: RunRequest): Promise<string | undefined> {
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
