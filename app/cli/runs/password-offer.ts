import type { Client } from '#shared/commands/client'
import type { RunRequest } from '#shared/model/runs'
import { signInIn, withAccount } from '#shared/secrets/in-goals'
import { originOf } from '#shared/text/address'
import { agrees, canAsk } from '../terminal/ask.ts'
import { printNote } from '../terminal/terminal.ts'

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
