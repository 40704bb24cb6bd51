import { type Command, Option } from 'commander'
import { approveOption, example, pairs } from '../runs/options.ts'
import type { ScheduleFlags } from './schedules.ts'

function addSettings(command: Command): Command {
  return command
    .option('--time-zone <zone>', "such as Europe/Berlin (default: this machine's)")
    .option('--param <name=value>', 'the value of an input. A date in words is read at each run (repeatable)', pairs)
    .option('--environment <name>', "use this environment's addresses")
    .option('--login <name>', 'start signed in as this account, and keep its sign-in at the end')
    .addOption(approveOption())
    .option('--heal', 'let the model in Settings heal a step')
    .addOption(
      new Option('--missed <rule>', 'after missed times, run once (the default) or wait for the next').choices([
        'run',
        'skip',
      ]),
    )
    .option('--json', 'print the schedule as one JSON object')
}

export function addScheduleCommands(program: Command): void {
  const schedule = program
    .command('schedule')
    .description('run routines at set times, while the app or serve is running')

  addSettings(schedule.command('add'))
    .description('run a routine at set times')
    .argument('<routine>', 'as routine list shows it')
    .argument('<when...>', 'in plain words, or as cron in quotes')
    .addHelpText(
      'after',
      example(
        'wheelhouse schedule add invoices "every weekday at 9" --time-zone Europe/Berlin --param day=yesterday',
        'wheelhouse schedule add invoices "30 8 1 * *"',
      ),
    )
    .action(async (routine: string, when: string[], flags: ScheduleFlags) =>
      (await import('./schedules.ts')).add(routine, when.join(' '), flags),
    )

  addSettings(schedule.command('change'))
    .description('change a schedule. What is not given stays, and an empty --environment or --login is none')
    .argument('<id>', 'as schedule list shows it')
    .argument('[when...]', 'in plain words, or as cron in quotes')
    .option('--no-heal', 'let no model heal a step')
    .addHelpText('after', example('wheelhouse schedule change ID "every Monday at 7" --param day=today'))
    .action(async (id: string, when: string[], flags: ScheduleFlags) =>
      (await import('./schedules.ts')).change(id, when.join(' '), flags),
    )

  schedule
    .command('preview')
    .description('say a timing back with its next times, and keep nothing')
    .argument('<when...>', 'in plain words, or as cron in quotes')
    .option('--time-zone <zone>', "such as Europe/Berlin (default: this machine's)")
    .option('--json', 'print one JSON object')
    .addHelpText('after', example('wheelhouse schedule preview "every weekday at 9"'))
    .action(async (when: string[], flags: ScheduleFlags) =>
      (await import('./schedules.ts')).preview(when.join(' '), flags),
    )

  schedule
    .command('list [routine]')
    .description('list the schedules, with their next time and their last run')
    .option('--json', 'print one JSON array')
    .addHelpText('after', example('wheelhouse schedule list invoices'))
    .action(async (routine: string | undefined, flags: { json?: true }) =>
      (await import('./schedules.ts')).list(routine, flags),
    )

  schedule
    .command('pause <id>')
    .description('start no runs until it is resumed')
    .addHelpText('after', example('wheelhouse schedule pause ID'))
    .action(async (id: string) => (await import('./schedules.ts')).setPaused(id, true))

  schedule
    .command('resume <id>')
    .description('go on from its next time')
    .addHelpText('after', example('wheelhouse schedule resume ID'))
    .action(async (id: string) => (await import('./schedules.ts')).setPaused(id, false))

  schedule
    .command('remove <id>')
    .description('delete a schedule')
    .addHelpText('after', example('wheelhouse schedule remove ID'))
    .action(async (id: string) => (await import('./schedules.ts')).remove(id))
}
