import { type Command, Option } from 'commander'
import { addOutputOptions, addReplayOptions, example, pairs, versionNumber } from '../runs/options.ts'
import type { OutputFlags } from '../runs/run-request.ts'
import type { ForgetFlags, ItemFlags } from './memory.ts'
import type { ExportFlags } from './routine-files.ts'
import type { ReplayFlags } from './routine-run.ts'
import type { SaveFlags } from './routine-save.ts'

type Json = { json?: true }

const atVersion = (): Option =>
  new Option('--at-version <n>', 'this version (default: the latest)').argParser(versionNumber)

function addRunCommands(routine: Command): void {
  routine
    .command('save <run-id>')
    .description('save a run as a routine')
    .requiredOption('--name <name>', 'what to call it')
    .option('--param <name=value>', 'wherever the run used this value, use an input (repeatable)', pairs)
    .option('--suggest', "have the run's model, or that of Settings, add the goal's loops, conditions and results")
    .option('--model <provider:name>', 'as --suggest, with this model')
    .option('--base-url <url>', "the model's server")
    .option('--yes', 'save what the model suggests without asking')
    .option('--accept-shortfalls', 'let it end Done, even if it does only a part of its goal')
    .option('--json', 'print the routine as one JSON object, with its caveats')
    .addHelpText('after', example('wheelhouse routine save RUN_ID --name invoices --param customer=Acme'))
    .action(async (runId: string, flags: SaveFlags) => (await import('./routine-save.ts')).save(runId, flags))

  const run = routine
    .command('run <name>')
    .summary('replay a routine')
    .description('Replays a routine with no model. With --decider or --model, it may heal a step that it cannot place.')
    .addHelpText('after', example('wheelhouse routine run invoices --param customer=Globex --param "from=last Friday"'))
  addOutputOptions(addReplayOptions(run)).action(async (name: string, flags: ReplayFlags & OutputFlags) =>
    (await import('./routine-run.ts')).runRoutine(name, flags),
  )

  routine
    .command('accept <run-id>')
    .description('keep what a run has healed, as a new version of its routine')
    .addHelpText('after', example('wheelhouse routine accept RUN_ID'))
    .action(async (runId: string) => (await import('./routines.ts')).accept(runId))
}

function addLibraryCommands(routine: Command): void {
  routine
    .command('list')
    .description('list the routines')
    .option('--json', 'print one JSON array')
    .addHelpText('after', example('wheelhouse routine list --json'))
    .action(async (flags: Json) => (await import('./routines.ts')).list(flags))

  routine
    .command('show <name>')
    .description("show a routine's inputs, steps and versions")
    .addOption(atVersion())
    .option('--json', 'print one JSON object')
    .addHelpText('after', example('wheelhouse routine show invoices --at-version 2'))
    .action(async (name: string, flags: Json & { atVersion?: number }) =>
      (await import('./routines.ts')).show(name, flags),
    )

  routine
    .command('rename <name> <new-name>')
    .description('rename a routine')
    .addHelpText('after', example('wheelhouse routine rename invoices "Monthly invoices"'))
    .action(async (name: string, newName: string) => (await import('./routines.ts')).rename(name, newName))

  routine
    .command('roll-back')
    .description('make a copy of an earlier version the latest')
    .argument('<name>')
    .argument('<version>', 'as routine show lists it', versionNumber)
    .addHelpText('after', example('wheelhouse routine roll-back invoices 2'))
    .action(async (name: string, version: number) => (await import('./routines.ts')).rollBack(name, version))

  routine
    .command('memory <name>')
    .description('list the items that a routine has done, and the values that it watches')
    .option('--json', 'print one JSON array')
    .addHelpText('after', example('wheelhouse routine memory invoices'))
    .action(async (name: string, flags: Json) => (await import('./memory.ts')).show(name, flags))

  routine
    .command('done <name>')
    .description('mark a new item as done, so that runs leave it out')
    .option('--item <label>', 'the one to mark. Without it, those that are not done are listed')
    .option('--environment <name>', 'only in this environment')
    .addHelpText('after', example('wheelhouse routine done invoices --item INV-1042'))
    .action(async (name: string, flags: ItemFlags) => (await import('./memory.ts')).markDone(name, flags))

  routine
    .command('forget <name>')
    .description('reset what a routine remembers, so that its items are new again')
    .option('--item <label>', 'only this one, as routine memory lists it')
    .option('--environment <name>', 'only what it remembers of this environment')
    .option('--yes', 'do not ask')
    .addHelpText('after', example('wheelhouse routine forget invoices --item INV-1042'))
    .action(async (name: string, flags: ForgetFlags) => (await import('./memory.ts')).forget(name, flags))

  routine
    .command('delete <name>')
    .description('delete a routine, with its versions, its schedules and its batches')
    .option('--yes', 'do not ask, even if the results of a batch go with it')
    .addHelpText('after', example('wheelhouse routine delete invoices'))
    .action(async (name: string, flags: { yes?: true }) => (await import('./routines.ts')).remove(name, flags))

  routine
    .command('export <name>')
    .description('print a routine as a YAML file or as a Playwright script, with no secret in it')
    .addOption(new Option('--format <format>', 'what to write').choices(['routine', 'playwright']).default('routine'))
    .addOption(atVersion())
    .option('--out <file>', 'write it to this file')
    .addHelpText('after', example('wheelhouse routine export invoices --format playwright --out invoices.mjs'))
    .action(async (name: string, flags: ExportFlags) => (await import('./routine-files.ts')).exportRoutine(name, flags))

  routine
    .command('import <file>')
    .description('add the routine of an exported YAML file')
    .option('--name <name>', 'what to call it (default: as the file says)')
    .option('--json', 'print the routine as one JSON object')
    .addHelpText('after', example('wheelhouse routine import invoices.yaml --name invoices'))
    .action(async (file: string, flags: Json & { name?: string }) =>
      (await import('./routine-files.ts')).importRoutine(file, flags),
    )

  routine
    .command('update <name> <file>')
    .description('save an exported YAML file that you have edited, as a new version')
    .option('--json', 'print the routine as one JSON object')
    .addHelpText('after', example('wheelhouse routine update invoices invoices.yaml'))
    .action(async (name: string, file: string, flags: Json) =>
      (await import('./routine-files.ts')).updateRoutine(name, file, flags),
    )
}

/** Returns the `routine` command, for others to add to. */
export function addRoutineCommands(program: Command): Command {
  const routine = program.command('routine').description('save a run, and replay it with no model')
  addRunCommands(routine)
  addLibraryCommands(routine)
  return routine
}

export function addEnvironmentCommands(program: Command): void {
  const environment = program.command('environment').description('point routines at staging or at production')

  environment
    .command('set')
    .description('create an environment, or add to its addresses. KEY= removes one')
    .argument('<name>')
    .argument('<key=url...>', 'an address, under a key that it shares with its counterparts', pairs)
    .addHelpText('after', example('wheelhouse environment set staging shop=https://staging.shop.example'))
    .action(async (name: string, urls: Record<string, string>) => (await import('./environments.ts')).set(name, urls))

  environment
    .command('list')
    .description('list the environments')
    .option('--json', 'print one JSON array')
    .addHelpText('after', example('wheelhouse environment list --json'))
    .action(async (flags: Json) => (await import('./environments.ts')).list(flags))

  environment
    .command('remove <name>')
    .description('delete an environment')
    .option('--yes', 'do not ask, even if something depends on it')
    .addHelpText('after', example('wheelhouse environment remove staging'))
    .action(async (name: string, flags: { yes?: true }) => (await import('./environments.ts')).remove(name, flags))
}
