import { type Command, InvalidArgumentError, Option } from 'commander'
import type { LoginTerms } from '#shared/vault'
import type { ImportFlags } from './import-credentials.ts'
import { collect, example } from './options.ts'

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

function addCredentialCommands(credential: Command): void {
  credential
    .command('add <name>')
    .summary('store a username, a password and perhaps a TOTP seed')
    .description(`Reads {"username","password","totp"?} from stdin, or asks for them on a terminal. ${LOCKED}`)
    .requiredOption('--origin <origin>', 'a site where it may be typed (repeatable)', collect)
    .addHelpText('after', example('wheelhouse credential add billing --origin https://billing.example < secrets.json'))
    .action(async (name: string, flags: { origin: string[] }) => (await import('./credentials.ts')).add(name, flags))

  credential
    .command('change <name>')
    .summary('change some of a credential, and keep the rest')
    .description(
      'Reads any of {"username","password","totp"} from stdin, or asks for them on a terminal. A null totp removes the seed.',
    )
    .option('--origin <origin>', 'replace its sites with these (repeatable)', collect)
    .addHelpText('after', example('wheelhouse credential change billing < new-password.json'))
    .action(async (name: string, flags: { origin?: string[] }) =>
      (await import('./credentials.ts')).change(name, flags),
    )

  credential
    .command('list')
    .description('list the credentials, without their secrets')
    .option('--json', 'print one JSON array')
    .addHelpText('after', example('wheelhouse credential list --json'))
    .action(async (flags: { json?: true }) => (await import('./credentials.ts')).list(flags))

  credential
    .command('username <name>')
    .description("print a credential's username")
    .addHelpText('after', example('wheelhouse credential username billing'))
    .action(async (name: string) => (await import('./credentials.ts')).username(name))

  credential
    .command('remove <name>')
    .description('delete a credential')
    .addHelpText('after', example('wheelhouse credential remove billing'))
    .action(async (name: string) => (await import('./credentials.ts')).remove(name))

  credential
    .command('import <file>')
    .summary("import a password manager's export")
    .description(
      'Reads the CSV that Chrome, Firefox, Bitwarden or 1Password exports. Without --rows or --all it only lists the rows.',
    )
    .option('--rows <numbers>', 'import these rows, such as 1,4,7-9', rowNumbers)
    .addOption(new Option('--all', 'import every row that can be imported').conflicts('rows'))
    .option('--json', 'print one JSON array: the rows of the file, or those that were imported')
    .addHelpText(
      'after',
      example('wheelhouse credential import passwords.csv', 'wheelhouse credential import passwords.csv --rows 2,5'),
    )
    .action(async (file: string, flags: ImportFlags) =>
      (await import('./import-credentials.ts')).importCredentials(file, flags),
    )
}

function addLoginCommands(login: Command): void {
  login
    .command('list')
    .description('list the saved logins')
    .option('--json', 'print one JSON array')
    .addHelpText('after', example('wheelhouse login list --json'))
    .action(async (flags: { json?: true }) => (await import('./logins.ts')).list(flags))

  login
    .command('terms <name>')
    .summary('show or set what MCP clients and scripts may do with a login')
    .description('Shows or sets what MCP clients and scripts may do with a login. What is not given stays as it is.')
    .addOption(
      new Option(
        '--approve <mode>',
        'an MCP client waits before what has consequences (ask), before every change (step), or only if it chooses to (all)',
      ).choices(['ask', 'step', 'all']),
    )
    .option('--scripts', 'let scripts run in its pages, where they can do all that the login can')
    .option('--no-scripts', 'take that back')
    .option('--json', 'print the terms as one JSON object')
    .addHelpText('after', example('wheelhouse login terms billing.example --approve step --no-scripts'))
    .action(async (name: string, flags: Partial<LoginTerms> & { json?: true }) =>
      (await import('./logins.ts')).terms(name, flags),
    )

  login
    .command('forget <name>')
    .description("delete a saved login's cookies and storage")
    .addHelpText('after', example('wheelhouse login forget billing.example'))
    .action(async (name: string) => (await import('./logins.ts')).forget(name))
}

export function addVaultCommands(program: Command): void {
  addCredentialCommands(program.command('credential').description('keep usernames, passwords and TOTP seeds for runs'))
  addLoginCommands(program.command('login').description('look after the saved logins, which start a run signed in'))
}
