import { z } from 'zod'
import type { Client } from '#shared/commands/client'
import { approvalOfProgram } from '#shared/commands/sessions'
import { WheelhouseError } from '#shared/errors'
import type { LoginSummary } from '#shared/model/accounts'
import { ApprovalMode } from '#shared/model/approvals'
import type { RunRequest } from '#shared/model/runs'
import { findNamed } from '#shared/text/names'

export const SessionChoice = z.object({ session: z.string().optional(), approve: ApprovalMode.optional() })

/** The item of that name, or an error that lists the names there are. */
export function named<Item extends { name: string }>(items: Item[], name: string, noun: string, remedy: string): Item {
  const item = findNamed(items, name)
  if (item) return item
  const names = items.map((each) => JSON.stringify(each.name)).join(', ')
  throw new WheelhouseError('usage', `There is no ${noun} "${name}". ${names ? `There are: ${names}. ` : ''}${remedy}`)
}

export async function savedSession(name: string, client: Client): Promise<LoginSummary> {
  return named(await client.call('logins.list', {}), name, 'session', 'log_in or save_session makes one.')
}

/** The engine raises `approve` to what the operator has set for the login. */
export async function loginAndApproval(
  { session, approve }: z.infer<typeof SessionChoice>,
  client: Client,
): Promise<Pick<RunRequest, 'login' | 'approve' | 'asksOnceSignedIn'>> {
  const login = session === undefined ? null : (await savedSession(session, client)).name
  return { login, ...approvalOfProgram(approve, login !== null) }
}
