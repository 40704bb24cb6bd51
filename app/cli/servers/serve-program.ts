import { type Command, InvalidArgumentError, Option } from 'commander'
import type { ToolSet } from '#main/api/mcp/server'
import { example } from '../runs/options.ts'
import type { QueueFlags } from './serve-queue.ts'
import type { TokenFlags } from './tokens.ts'

const DATABASE = 'postgres://localhost/wheelhouse'
const QUEUE = '--queue <postgres-url>'

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.')
  return Number(text)
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run the engine without a window, or with --queue the server of a fleet, until signalled')
    .option('--port <n>', 'the port (default: the usual one of this data folder, or with --queue any free one)', port)
    .option('--json', 'print the address and token as JSON')
    .optionsGroup('For a fleet of workers:')
    .option(QUEUE, 'keep jobs in this database, and hand them to workers')
    .option('--model <provider:name>', 'the model that decides for the workers')
    .option('--base-url <url>', "the model's server")
    .addOption(new Option('--decider <url>', 'a decide endpoint, in place of a model').conflicts('model'))
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--host-name <names...>', 'the names by which a proxy on this machine calls the server')
    .option('--peer-url <url>', 'how the other servers reach this one (default: the address that it prints)')
    .option('--lease-ms <n>', 'how long a worker may be silent (default: 15000)')
    .option('--keep-days <n>', 'delete jobs this long after their end (default: never)')
    .addHelpText('after', example(`wheelhouse serve --queue ${DATABASE} --port 7400`))
    .action(async ({ queue, ...flags }: Partial<QueueFlags>, command: Command) => {
      if (queue !== undefined) return (await import('./serve-queue.ts')).serveQueue({ queue, ...flags })
      const stray = command.options.find(
        (option) => !/^--(port|json)$/.test(option.long ?? '') && option.attributeName() in flags,
      )
      if (stray) command.error(`error: ${stray.long} goes with --queue`)
      return (await import('./serve.ts')).serve(flags)
    })
}

export function addFleetCommands(program: Command): void {
  program
    .command('worker')
    .description('claim jobs from an API and run them, until signalled')
    .addHelpText(
      'after',
      `
It reads these from the environment, or from .env in the working directory:
  API_BASE_URL      the API, such as that of wheelhouse serve --queue (required)
  API_TOKEN         its token
  RUNNER_ID         this worker's name (default: runner-HOSTNAME-PID)
  POLL_INTERVAL_MS  the pause when there is no job (default: 5000)
  MAX_CONCURRENCY   jobs at once (default: 3)
  HEADLESS          false shows the browser (default: true)
  LOG_LEVEL         trace, debug, info, warn, error, fatal or silent (default: info)
  JOBS_PER_BROWSER  after so many, the browser is replaced (default: 50)

At SIGTERM or Ctrl+C it finishes the jobs that it has. At a second, it gives them back.`,
    )
    .action(async () => (await import('./worker.ts')).work())

  const token = program.command('token').description("make, list and revoke the tokens of a fleet's servers")
  const onDatabase = (usage: string, description: string): Command =>
    token
      .command(usage)
      .description(description)
      .requiredOption(QUEUE, 'the database of the servers')
      .addHelpText('after', example(`wheelhouse token ${usage.replace('<name>', 'rack-1')} --queue ${DATABASE}`))
  onDatabase('add <name>', 'make a token, and print it this once')
    .addOption(new Option('--role <role>').choices(['worker', 'monitor', 'operator']).default('worker'))
    .option('--json', 'print its id too, as JSON')
    .action(async (name: string, flags: TokenFlags & { role: 'worker' | 'monitor' | 'operator' }) =>
      (await import('./tokens.ts')).addToken(name, flags),
    )
  onDatabase('list', 'list the tokens, without their secrets')
    .option('--json', 'print JSON')
    .action(async (flags: TokenFlags) => (await import('./tokens.ts')).listTokens(flags))
  onDatabase('revoke <name>', 'refuse the tokens of this name, or the one of this id, from now on').action(
    async (id: string, flags: TokenFlags) => (await import('./tokens.ts')).revokeToken(id, flags),
  )
}

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve a coding agent over MCP, on standard input and output')
    .addOption(
      new Option(
        '--tools <set>',
        'all adds the tools that delete scenarios, and manage steps, sessions and environments',
      )
        .choices(['default', 'all'])
        .default('default'),
    )
    .addHelpText('after', example('claude mcp add wheelhouse -- wheelhouse mcp'))
    .action(async (flags: { tools: ToolSet }) => (await import('./mcp.ts')).mcp(flags))
}
