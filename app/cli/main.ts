#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError } from 'commander'
import { version } from '../../package.json'
import { addBatchCommand } from './batch-program.ts'
import { EXIT_CODES, reportError } from './exit.ts'
import { addOutputOptions, addRunOptions } from './options.ts'
import { addEnvironmentCommands, addRoutineCommands } from './routine-program.ts'
import type { RunFlags } from './run-request.ts'
import { addScheduleCommands } from './schedule-program.ts'
import { addVaultCommands } from './vault-program.ts'

// Each command's code is loaded when it is chosen, so that `--help` and a thin client start at once.

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.')
  return Number(text)
}

const program = new Command('wheelhouse')
  .description('An agent drives a real browser toward your goal while you watch, and you can take control.')
  .version(version)
  .showHelpAfterError('Add --help to see the options.')
  .exitOverride()

const run = program
  .command('run')
  .description('work toward a goal in a browser')
  .requiredOption('--goal <text>', 'what the agent should do')
  .requiredOption('--url <url>', 'the page to start on')

addOutputOptions(addRunOptions(run)).action(async (flags: RunFlags) => (await import('./run.ts')).run(flags))

const runs = program.command('runs').description('look at past and present runs, and resume one')

runs
  .command('resume')
  .description('take up an interrupted run where it was cut off')
  .argument('<run-id>', 'as runs list shows it')
  .option('--json', 'print one JSON object a line, as run does')
  .action(async (runId: string, flags: { json?: true }) => (await import('./run.ts')).resume(runId, flags))

runs
  .command('list')
  .description('list the runs, newest first')
  .option('--json', 'print one JSON array')
  .action(async (flags: { json?: true }) => (await import('./list-runs.ts')).listRuns(flags))

addBatchCommand(addRoutineCommands(program))
addScheduleCommands(program)
addEnvironmentCommands(program)
addVaultCommands(program)

program
  .command('serve')
  .description('run the engine without a window, until signalled')
  .option('--port <n>', 'the port on 127.0.0.1 (default: any free one)', port)
  .option('--json', 'print the address and token as JSON')
  .action(async (flags: { port?: number; json?: true }) => (await import('./serve.ts')).serve(flags))

// A reader that has left, as `head` does, is no reason for a stack trace.
process.stdout.on('error', () => {})

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) reportError(error)
  else if (error.exitCode !== 0) process.exitCode = EXIT_CODES.usage
})
