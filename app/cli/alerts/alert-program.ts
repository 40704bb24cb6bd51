import { type Command, Option } from 'commander'
import { collect, example, number } from '../runs/options.ts'
import type { DestinationFlags } from './settings.ts'

/** The flags of each kind of destination. The first names the kind, and the others do not go with another kind. */
const FLAGS: Record<string, Option[]> = {
  webhook: [
    new Option('--webhook <url>', 'post to this address. With -, it is asked for, or read from stdin'),
    new Option('--format <form>', "default: by the address's host").choices(['json', 'slack', 'teams', 'discord']),
  ],
  email: [
    new Option('--email <address>', 'send e-mail to this address (repeatable)').argParser(collect),
    new Option('--smtp <host>', 'the mail server, as HOST or HOST:PORT (default port: 587)'),
    new Option('--from <address>', 'the sender (default: the first --email)'),
    new Option('--username <name>', 'sign in to the mail server. The password is asked for, or read from stdin'),
    new Option('--encryption <kind>', 'default: auto').choices(['auto', 'tls', 'none']),
    new Option('--attach', 'attach the results'),
  ],
  ntfy: [
    new Option('--ntfy <url>', 'publish on this ntfy server'),
    new Option('--topic <name>', 'default: a random one, which is printed'),
    new Option('--token', "the server's access token is asked for, or read from stdin"),
    new Option('--answers', 'put Approve and Reject on an alert about a change'),
    new Option('--answer-minutes <n>', 'how long those work (default: 60)').argParser(number),
  ],
}

const NAME = ['<name>', 'as alert list shows it'] as const

export function addAlertCommands(program: Command): void {
  const alert = program.command('alert').description('say where unattended runs report')

  const add = alert.command('add').description('send alerts to a webhook, by e-mail or to ntfy')
  for (const [kind, options] of Object.entries(FLAGS))
    for (const option of options) add.addOption(option.conflicts(Object.keys(FLAGS).filter((other) => other !== kind)))
  add
    .argument('<name>', 'your name for this destination')
    .option('--json', 'print the destination as one JSON object')
    .addHelpText(
      'after',
      example(
        'wheelhouse alert add team --webhook -',
        'wheelhouse alert add me --email ana@example.com --smtp smtp.example.com --username ana@example.com --attach',
        'wheelhouse alert add phone --ntfy https://ntfy.example.com --answers',
      ),
    )
    .action(async (name: string, flags: DestinationFlags) => (await import('./alerts.ts')).add(name, flags))

  alert
    .command('list')
    .description('show the destinations, and whether alerts reach them')
    .option('--json', 'print one JSON array')
    .addHelpText('after', example('wheelhouse alert list'))
    .action(async (flags: { json?: true }) => (await import('./alerts.ts')).list(flags))

  alert
    .command('test')
    .description('send a test alert')
    .argument(...NAME)
    .addHelpText('after', example('wheelhouse alert test team'))
    .action(async (name: string) => (await import('./alerts.ts')).test(name))

  alert
    .command('remove')
    .description('stop sending alerts there')
    .argument(...NAME)
    .addHelpText('after', example('wheelhouse alert remove team'))
    .action(async (name: string) => (await import('./alerts.ts')).remove(name))
}
