import type { Client } from '#shared/commands/client'
import { WheelhouseError } from '#shared/errors'
import type { Terms } from '#shared/model/accounts'
import { findNamed } from '#shared/text/names'
import { callEngine, withEngine } from '../engine/with-engine.ts'
import { columns, printJson, printText } from '../terminal/terminal.ts'

export async function list({ json }: { json?: true }): Promise<void> {
  const logins = await callEngine('logins.list', {})
  const rows = logins.map(({ name, origins, terms, updatedAt }) => [
    name,
    origins.join(' '),
    describeTerms(terms),
    new Date(updatedAt).toLocaleString(),
  ])
  if (json) printJson(logins)
  else printText(columns(rows) || 'No account has a saved sign-in yet. Take control of a run and sign in.')
}

function describeTerms({ approve, scripts }: Terms): string {
  return `approve: ${approve}, scripts: ${scripts ? 'allowed' : 'not allowed'}`
}

/** Shows or changes an account's terms. A term that is not given stays as it is. */
export function terms(name: string, { json, ...changes }: Partial<Terms> & { json?: true }): Promise<void> {
  const isChange = Object.keys(changes).length > 0
  async function work(client: Client): Promise<void> {
    const account = findNamed(await client.call('accounts.list', {}), name)
    if (!account) throw new WheelhouseError('usage', `There is no account "${name}". See wheelhouse account list.`)
    const terms = { ...account.terms, ...changes }
    if (isChange) await client.call('logins.setTerms', { name, terms })
    if (json) printJson(terms)
    else printText(`${account.name}: ${describeTerms(terms)}`)
  }
  return withEngine(work, { opensVault: isChange })
}
