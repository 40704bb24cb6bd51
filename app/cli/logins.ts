import { findNamed } from '#main/vault/names'
import type { Client } from '#shared/client'
import { WheelhouseError } from '#shared/errors'
import type { LoginTerms } from '#shared/vault'
import { columns } from './columns.ts'
import { printJson, printText } from './terminal.ts'
import { callEngine, withEngine } from './with-engine.ts'

export async function list({ json }: { json?: true }): Promise<void> {
  const logins = await callEngine('logins.list', {})
  const rows = logins.map(({ name, origins, terms, updatedAt }) => [
    name,
    origins.join(' '),
    describeTerms(terms),
    new Date(updatedAt).toLocaleString(),
  ])
  if (json) printJson(logins)
  else printText(columns(rows) || 'There are no saved logins yet. Take control of a run and sign in to be offered one.')
}

export async function forget(name: string): Promise<void> {
  await callEngine('logins.forget', { name })
  printText(`Forgot "${name}".`)
}

function describeTerms({ approve, scripts }: LoginTerms): string {
  return `approve: ${approve}, scripts: ${scripts ? 'allowed' : 'not allowed'}`
}

/** What is not given stays as it is. */
export function terms(name: string, { json, ...changes }: Partial<LoginTerms> & { json?: true }): Promise<void> {
  async function work(client: Client): Promise<void> {
    const login = findNamed(await client.call('logins.list', {}), name)
    if (!login) throw new WheelhouseError('usage', `There is no login "${name}". See wheelhouse login list.`)
    const terms = { ...login.terms, ...changes }
    if (Object.keys(changes).length > 0) await client.call('logins.setTerms', { name, terms })
    if (json) printJson(terms)
    else printText(`${login.name}: ${describeTerms(terms)}`)
  }
  return withEngine(work, { opensVault: false })
}
