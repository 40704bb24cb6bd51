import { columns } from './columns.ts'
import { printJson, printText } from './terminal.ts'
import { withEngine } from './with-engine.ts'

export async function list({ json }: { json?: true }): Promise<void> {
  const logins = await withEngine((client) => client.call('logins.list', {}), { opensVault: false })
  const rows = logins.map(({ name, origins, updatedAt }) => [
    name,
    origins.join(' '),
    new Date(updatedAt).toLocaleString(),
  ])
  if (json) printJson(logins)
  else printText(columns(rows) || 'There are no saved logins yet. Take control of a run and sign in to be offered one.')
}

export async function forget(name: string): Promise<void> {
  await withEngine((client) => client.call('logins.forget', { name }), { opensVault: false })
  printText(`Forgot "${name}".`)
}
