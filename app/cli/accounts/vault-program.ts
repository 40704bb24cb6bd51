import { type Command, InvalidArgumentError, Option } from 'commander'
import type { Terms } from '#shared/model/accounts'
import { collect, example } from '../runs/options.ts'
import type { ImportFlags } from './import-credentials.ts'

const LOCKED = 'With no system keychain, set WHEELHOUSE_VAULT_KEY to the passphrase of the vault.'

function rowNumbers(text: string, earlier: number[] = []): number[] {
  const rows = text.split(',').flatMap((part) => {
    const [, first, last = first] = /^\s*(\d{1,6})(?:-(\d{1,6}))?\s*$/.exec(part) ?? []
    const length = Number(last) - Number(first) + 1
    if (!(length > 0)) throw new InvalidArgumentError('It must be row numbers, such as 1,4,7-9.')
    return Array.from({ length }, (_, index) => Number(first) + index)
  })
  return [...new Set([...earlier, ...rows])]
}

type Json = { json?: true }
type Yes = { yes?: true }

const YES = 'do not ask, even if something depends on it'

/** Adds the commands that `account` and `credential` share. */
function addPasswordCommands(parent: Command): void {
  const usage = `wheelhouse ${parent.name()}`
  parent
    .command('add <name>')
    .summary('store a username, a password and perhaps a TOTP seed')
    .description(`Reads {"username","password","totp"?} from stdin, or asks for them on a terminal. ${LOCKED}`)
    .requiredOption('--origin <origin>', 'a site where it may be typed (repeatable)', collect)
    .addHelpText('after', example(`${usage} add billing --origin https://billing.example < secrets.json`))
    .action(async (name: string, flags: { origin: string[] }) => (await import('./credentials.ts')).add(name, flags))

  parent
    .command('change <name>')
    .summary('change the username, password, seed or addresses, and keep the rest')
    .description(
      'Reads any of {"username","password","totp"} from stdin, or asks for them on a terminal. A null totp removes the seed.',
    )
    .option('--origin <origin>', 'replace its sites with these (repeatable)', collect)
    .addHelpText('after', example(`${usage} change billing < new-password.json`))
    .action(async (name: string, flags: { origin?: string[] }) =>
      (await import('./credentials.ts')).change(name, flags),
    )

  parent
    .command('import <file>')
    .summary("import a password manager's export")
    .description(
      'Reads the CSV that Chrome, Firefox, Bitwarden or 1Password exports. Without --rows or --all it only lists the rows.',
    )
    .option('--rows <numbers>', 'import these rows, such as 1,4,7-9', rowNumbers)
    .addOption(new Option('--all', 'import every row that can be imported').conflicts('rows'))
    .option('--json', 'print one JSON array: the rows of the file, or those that were imported')
    .addHelpText('after', example(`${usage} import passwords.csv`, `${usage} import passwords.csv --rows 2,5`))
    .action(async (file: string, flags: ImportFlags) =>
      (await import('./import-credentials.ts')).importCredentials(file, flags),
    )
}

/** Adds the commands that `account` and `login` share. */
function addSignInCommands(parent: Command): void {
  const usage = `wheelhouse ${parent.name()}`
  parent
    .command('terms <name>')
    .summary('show or set what MCP clients and scripts may do with an account')
    .description('Shows or sets what MCP clients and scripts may do with an account. What is not given stays as it is.')
    .addOption(
      new Option(
        '--approve <mode>',
        'an MCP client waits before what has consequences (ask), before every change (step), or only if it chooses to (all)',
      ).choices(['ask', 'step', 'all']),
    )
    .option('--scripts', 'let scripts run in its pages, where they can do all that the account can')
    .option('--no-scripts', 'take that back')
    .option('--json', 'print the terms as one JSON object')
    .addHelpText('after', example(`${usage} terms billing --approve step --no-scripts`))
    .action(async (name: string, flags: Partial<Terms> & Json) => (await import('./logins.ts')).terms(name, flags))

  parent
    .command('forget <name>')
    .description("delete an account's saved sign-in, and keep its password")
    .option('--yes', YES)
    .addHelpText('after', example(`${usage} forget billing`))
    .action(async (name: string, flags: Yes) => (await import('./accounts.ts')).remove(name, 'signIn', flags))
}

function addAccountCommands(account: Command): void {
  account
    .command('list')
    .description('list the accounts, with their usernames and without their secrets')
    .option('--json', 'print one JSON array')
    .addHelpText('after', example('wheelhouse account list --json'))
    .action(async (flags: Json) => (await import('./accounts.ts')).list(flags))

  account
    .command('show <name>')
    .description('show an account, and what uses it')
    .option('--json', 'print one JSON object')
    .addHelpText('after', example('wheelhouse account show billing'))
    .action(async (name: string, flags: Json) => (await import('./accounts.ts')).show(name, flags))

  addPasswordCommands(account)

  account
    .command('sign-in <name>')
    .summary('sign in with your ordinary browser, in a profile that its runs then use')
    .description(
      "Opens Chrome or Edge on the account's own profile, with no automation attached, and waits until you quit it. The profile takes the place of a saved sign-in.",
    )
    .option('--url <url>', "where to sign in (default: the account's first address)")
    .addHelpText('after', example('wheelhouse account sign-in mail --url https://mail.example'))
    .action(async (name: string, flags: { url?: string }) => (await import('./accounts.ts')).signIn(name, flags))

  account
    .command('add-address <name> <origin>')
    .description('let its password be typed at one more address')
    .addHelpText('after', example('wheelhouse account add-address billing https://www.billing.example'))
    .action(async (name: string, origin: string) => (await import('./accounts.ts')).addAddress(name, origin))

  account
    .command('swap-passwords <name>')
    .description('use its other password, where a run has changed it or tried to')
    .addHelpText('after', example('wheelhouse account swap-passwords billing'))
    .action(async (name: string) => (await import('./accounts.ts')).swapPasswords(name))

  account
    .command('rename <name> <new-name>')
    .description('rename an account. The old name goes on standing for it')
    .addHelpText('after', example('wheelhouse account rename billing.example "Billing as Ana"'))
    .action(async (name: string, to: string) => (await import('./accounts.ts')).rename(name, to))

  addSignInCommands(account)

  account
    .command('remove <name>')
    .description('delete an account, with its password and its saved sign-in')
    .option('--yes', YES)
    .addHelpText('after', example('wheelhouse account remove billing'))
    .action(async (name: string, flags: Yes) => (await import('./accounts.ts')).remove(name, 'all', flags))
}

function addCredentialCommands(credential: Command): void {
  addPasswordCommands(credential)

  credential
    .command('list')
    .description('list the accounts that have a password')
    .option('--json', 'print one JSON array')
    .addHelpText('after', example('wheelhouse credential list --json'))
    .action(async (flags: Json) => (await import('./credentials.ts')).list(flags))

  credential
    .command('username <name>')
    .description("print an account's username")
    .addHelpText('after', example('wheelhouse credential username billing'))
    .action(async (name: string) => (await import('./credentials.ts')).username(name))

  credential
    .command('remove <name>')
    .description("delete an account's password and seed, and keep its saved sign-in")
    .option('--yes', YES)
    .addHelpText('after', example('wheelhouse credential remove billing'))
    .action(async (name: string, flags: Yes) => (await import('./accounts.ts')).remove(name, 'password', flags))
}

function addLoginCommands(login: Command): void {
  login
    .command('list')
    .description('list the accounts that have a saved sign-in')
    .option('--json', 'print one JSON array')
    .addHelpText('after', example('wheelhouse login list --json'))
    .action(async (flags: Json) => (await import('./logins.ts')).list(flags))

  addSignInCommands(login)
}

export function addVaultCommands(program: Command): void {
  addAccountCommands(program.command('account').description('look after who you are on each site'))
  addCredentialCommands(program.command('credential').description("the accounts' passwords alone"))
  addLoginCommands(program.command('login').description("the accounts' saved sign-ins alone"))
}
