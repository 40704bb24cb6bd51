import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import { type ImportRow, Origin } from '#shared/model/accounts'
import { asName, foldName, nameOfSite, namer, namesOf } from '#shared/text/names'
import { asCredentials } from '../account-views.ts'
import type { Accounts } from '../accounts.ts'
import { checkCredential } from '../credentials.ts'
import { type ExportedRow, readExport } from './export-file.ts'
import { seedOf } from './exported-seed.ts'

/** `addsSeed`: the account of that name is there already, and lacks only this row's seed. */
type Candidate = ImportRow & { password: string; totp: string; addsSeed?: true }

/** Bitwarden joins an item's addresses with commas. An address may hold commas too, but only after its host. */
function originsOf(urls: string): string[] {
  const addresses = urls
    .split(/\n|,\s*(?=[a-z][a-z\d+.-]*:\/\/)/i)
    .flatMap((url) => (/[/?#]/.test(url) ? url : url.split(',')))
  return [...new Set(addresses.flatMap((address) => Origin.safeParse(address).data ?? []))]
}

function problemOf(row: ExportedRow, origins: string[]): string | null {
  if (row.hasExtraCells) return 'It has more cells than the header, so its columns may have shifted.'
  // LastPass gives its notes and its folders these two addresses.
  if (!['', 'login', 'password'].includes(row.type) || /^http:\/\/(?:sn|group)\/?$/.test(row.url))
    return 'It is a note, a card or the like, and not a sign-in.'
  if (/^[^/]*\/Recycle Bin(?:\/|$)/.test(row.group)) return 'It is in the recycle bin.'
  if (row.password === '') return 'It has no password.'
  if (/\{REF:\w@\w:[^}]+\}/i.test(row.username + row.password))
    return 'It only refers to the username or the password of another entry.'
  if (origins.length === 0)
    return /^(?:android|ios)(?:app)?:/i.test(row.url) ? 'It belongs to a phone app.' : 'It has no web address.'
  try {
    checkCredential({ ...row, name: 'any', origins })
    return null
  } catch (error) {
    return messageOf(error)
  }
}

function remarksOn({ notes, wasEscaped }: ExportedRow, problemOfSeed?: string): string[] {
  return [
    problemOfSeed && `Its one-time codes are left out. ${problemOfSeed}`,
    notes && 'Its notes are left out.',
    wasEscaped && 'Its password had &amp;, &lt; or &gt;, as LastPass writes &, < and >, and is kept with those.',
  ].flatMap((remark) => remark || [])
}

/** An account is a username at an origin. */
const accountsOf = ({ origins, username }: { origins: string[]; username: string }): string[] =>
  origins.map((origin) => `${origin} ${username}`)

type Stored = [name: string, password: string, hasTotp: boolean]

/** Opens only the credentials of the sites that the file names. */
async function storedAccounts(credentials: Accounts, sites: Set<string>): Promise<Map<string, Stored>> {
  const accounts = new Map<string, Stored>()
  for (const { name, origins, hasTotp } of credentials.list().flatMap(asCredentials)) {
    if (!origins.some((origin) => sites.has(origin))) continue
    const { username, password } = await credentials.peek(name)
    for (const account of accountsOf({ origins, username })) accounts.set(account, [name, password, hasTotp])
  }
  return accounts
}

async function candidatesOf(file: Buffer, credentials: Accounts): Promise<Candidate[]> {
  const rows = readExport(file).map((row) => {
    const { seed, problem } = seedOf(row.totp, row.totpSettings)
    return { ...row, origins: originsOf(row.url), totp: seed, remarks: remarksOn(row, problem) }
  })
  const stored = await storedAccounts(credentials, new Set(rows.flatMap(({ origins }) => origins)))
  const firstRows = new Map<string, number>()
  const freeName = namer(credentials.takenNames)

  const storedAs = (row: (typeof rows)[number]): Stored | undefined =>
    accountsOf(row)
      .map((account) => stored.get(account))
      .find(Boolean)

  function repetition(row: (typeof rows)[number]): string | null {
    const [name, password, hasTotp] = storedAs(row) ?? []
    if (name && (password !== row.password || hasTotp || row.totp === ''))
      return `It is in the vault already, as "${name}"${password === row.password ? '' : ', with another password'}.`
    // Rows for one account with different passwords are both offered, since either may be the current one.
    const whole = JSON.stringify([accountsOf(row), row.password, row.totp])
    const first = firstRows.get(whole)
    if (first) return `It repeats row ${first}.`
    firstRows.set(whole, row.row)
    return null
  }

  return rows.map((row) => {
    const { origins, password, totp } = row
    const problem = problemOf(row, origins) ?? repetition(row)
    // Where the columns have shifted, any cell may be the password.
    if (row.hasExtraCells)
      return {
        row: row.row,
        name: `row ${row.row}`,
        origins: [],
        username: '',
        hasTotp: false,
        problem,
        password,
        totp,
      }
    const wish = asName(row.title) || (origins[0] ? nameOfSite(origins[0]) : `row ${row.row}`)
    const facts = { row: row.row, origins, username: row.username, hasTotp: totp !== '', problem, password, totp }
    if (problem) return { ...facts, name: wish }
    const [owner] = storedAs(row) ?? []
    if (owner)
      return {
        ...facts,
        name: owner,
        addsSeed: true,
        remarks: [`Only its one-time codes are new. They go to "${owner}".`],
      }
    return { ...facts, name: freeName(wish), ...(row.remarks.length > 0 && { remarks: row.remarks }) }
  })
}

/** What a password manager's export holds, without its secrets. Nothing is kept. */
export async function previewImport(file: Buffer, credentials: Accounts): Promise<ImportRow[]> {
  return (await candidatesOf(file, credentials)).map(
    ({ password: _password, totp: _totp, addsSeed: _addsSeed, ...row }) => row,
  )
}

/** Stores the chosen rows and says how many they were. If any choice is at fault, none is stored. */
export async function importCredentials(
  file: Buffer,
  choices: { row: number; name: string }[],
  credentials: Accounts,
): Promise<number> {
  const candidates = await candidatesOf(file, credentials)
  const names = new Set(credentials.list().flatMap(namesOf).map(foldName))
  const chosen = choices.map(({ row, name }) => {
    const candidate = candidates[row - 1]
    if (!candidate) throw new WheelhouseError('usage', `The file has no row ${row}.`)
    if (candidate.addsSeed) return candidate
    const problem = candidate.problem ?? (names.has(foldName(name)) && `The name "${name}" is taken.`)
    if (problem) throw new WheelhouseError('usage', `Row ${row} cannot be imported. ${problem}`)
    names.add(foldName(name))
    return { ...candidate, name }
  })
  for (const [done, credential] of chosen.entries()) {
    const { name, totp, addsSeed } = credential
    await (addsSeed ? credentials.change({ name, totp }) : credentials.add(credential)).catch((error: unknown) => {
      const progress = done > 0 ? ` ${done} of ${chosen.length} were imported before that.` : ''
      throw new WheelhouseError(kindOf(error), messageOf(error) + progress, { cause: error })
    })
  }
  return chosen.length
}
