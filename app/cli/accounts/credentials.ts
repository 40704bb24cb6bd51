import { WheelhouseError } from '#shared/errors'
import { callEngine, withEngine } from '../engine/with-engine.ts'
import { columns, printJson, printText } from '../terminal/terminal.ts'
import { readSecrets } from './read-secrets.ts'

export async function add(name: string, { origin: origins }: { origin: string[] }): Promise<void> {
  const given = await readSecrets({
    username: 'Username: ',
    password: 'Password: ',
    totp: 'TOTP seed (Enter for none): ',
  })
  await withEngine((client) =>
    client.call('credentials.add', {
      name,
      origins,
      username: given.username ?? '',
      password: given.password ?? '',
      totp: given.totp,
    }),
  )
  printText(`Added "${name}". A run types its password as {{secret:${name}.password}}.`)
}

export async function change(name: string, { origin: origins }: { origin?: string[] }): Promise<void> {
  const given = await readSecrets({
    username: 'New username (Enter keeps it): ',
    password: 'New password (Enter keeps it): ',
    totp: 'New TOTP seed (Enter keeps it): ',
  })
  const changes = { ...given, origins }
  if (Object.values(changes).every((value) => value === undefined))
    throw new WheelhouseError('usage', 'There is nothing to change. Give a username, a password, a totp or --origin.')
  await withEngine((client) => client.call('credentials.change', { name, ...changes }))
  printText(`Changed "${name}".`)
}

export async function list({ json }: { json?: true }): Promise<void> {
  const credentials = await callEngine('credentials.list', {})
  const rows = credentials.map(({ name, origins, hasTotp }) => [name, origins.join(' '), hasTotp ? 'TOTP' : ''])
  if (json) printJson(credentials)
  else printText(columns(rows) || 'No account has a password yet. Add one with: wheelhouse account add')
}

export async function username(name: string): Promise<void> {
  printText(await withEngine((client) => client.call('credentials.username', { name })))
}
