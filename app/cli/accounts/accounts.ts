import { refuse } from '#shared/errors'
import { type Account, type AccountPart, type AccountUse, dependentsOfAccount } from '#shared/model/accounts'
import { titleOfDependent } from '#shared/model/dependents'
import { amount } from '#shared/text/format'
import { findNamed } from '#shared/text/names'
import { withEngine, withVaultIfOpen } from '../engine/with-engine.ts'
import { confirmRemoval, listOfDependents } from '../terminal/ask.ts'
import { columns, oneLine, printJson, printNote, printText } from '../terminal/terminal.ts'

type Listed = Account & { usedBy: AccountUse[] }

function listed(): Promise<Listed[]> {
  return withVaultIfOpen(async (client) => {
    const [accounts, uses] = await Promise.all([client.call('accounts.list', {}), client.call('accounts.uses', {})])
    return accounts.map((each) => ({ ...each, usedBy: uses.filter(({ account }) => account === each.name) }))
  })
}

const holdings = ({ password, signIn }: Account): string =>
  [
    password && 'password',
    password?.hasTotp && 'one-time codes',
    signIn && (signIn.inProfile ? 'browser profile' : 'signed in'),
  ]
    .filter(Boolean)
    .join(', ')

export async function list({ json }: { json?: true }): Promise<void> {
  const accounts = await listed()
  const rows = accounts.map((each) => [
    each.name,
    oneLine(each.username ?? ''),
    each.origins.join(' '),
    holdings(each),
    each.usedBy.length > 0 ? amount(each.usedBy.length, 'use') : '',
  ])
  if (json) printJson(accounts)
  else printText(columns(rows) || 'There are no accounts yet. Add one with: wheelhouse account add')
}

export async function show(name: string, { json }: { json?: true }): Promise<void> {
  const account = findNamed(await listed(), name) ?? refuse(`There is no account "${name}".`)
  if (json) return printJson(account)
  const { formerNames, username, origins, usedBy } = account
  const rows = [
    ['Name', account.name],
    ['Earlier names', formerNames.join(', ')],
    ['Username', oneLine(username ?? '')],
    ['Addresses', origins.join(' ')],
    ['Has', holdings(account)],
    ...usedBy.map((use) => ['Used by', oneLine(titleOfDependent(use))]),
  ]
  printText(columns(rows.filter(([, value]) => value)))
}

export async function rename(name: string, to: string): Promise<void> {
  await withEngine((client) => client.call('accounts.rename', { name, to }))
  printText(`Renamed "${name}" to "${to.trim()}". Whatever uses the old name keeps working.`)
}

export async function signIn(name: string, { url }: { url?: string }): Promise<void> {
  await withEngine(async (client) => {
    for await (const stage of client.watch('accounts.signInWithBrowser', { name, url })) {
      printNote(
        stage === 'open'
          ? 'Your browser is open. Sign in there, and then quit it.'
          : 'The browser opens as soon as nothing else is using this profile.',
      )
    }
  })
  printText(`Runs with --login "${name}" now go on in that profile.`)
}

export async function addAddress(name: string, origin: string): Promise<void> {
  await withEngine((client) => client.call('accounts.addAddress', { name, origin }))
  printText(`The password of "${name}" may now be typed at ${origin} too.`)
}

export async function swapPasswords(name: string): Promise<void> {
  await withEngine((client) => client.call('accounts.swapPasswords', { name }))
  printText(`"${name}" now signs in with its other password.`)
}

const COMMANDS = { password: 'credentials.remove', signIn: 'logins.forget', all: 'accounts.remove' } as const

/** Removes the account or a part of it, and says what depends on that. A program needs `yes` only for a whole one. */
export function remove(name: string, part: AccountPart | 'all', { yes }: { yes?: true }): Promise<void> {
  return withVaultIfOpen(async (client) => {
    const account = findNamed(await client.call('accounts.list', {}), name) ?? refuse(`There is no account "${name}".`)
    const dependents = dependentsOfAccount(account, await client.call('accounts.uses', { name }), part)
    await confirmRemoval(account.name, dependents, { yes, needsYes: part === 'all' })
    await client.call(COMMANDS[part], { name })
    const done = part === 'signIn' ? `Forgot "${name}".` : `Removed "${name}".`
    const rest = part === 'password' && account.signIn ? ' Its saved sign-in stays, until you forget that too.' : ''
    printText(done + rest + (dependents.length > 0 ? ` This affects:${listOfDependents(dependents)}` : ''))
  })
}
