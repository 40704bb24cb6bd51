import { type Command, Option } from 'commander'
import { addReadingOptions } from '../batches/batch-program.ts'
import { approveOption, example, number, pairs } from '../runs/options.ts'
import type { TriggerFlags } from './settings.ts'
import type { Noun } from './triggers.ts'

const ZONE = "such as Europe/Berlin, or a city (default: this machine's)"
const WHEN = 'in plain words, or as cron in quotes'

function addSettings(command: Command, noun: Noun): Command {
  return command
    .option('--time-zone <zone>', ZONE)
    .option('--param <name=value>', 'the value of an input. A date in words is read at each run (repeatable)', pairs)
    .option('--environment <name>', "use this environment's addresses")
    .option('--login <name>', 'start signed in as this account, and keep its sign-in at the end')
    .addOption(approveOption())
    .option('--heal', 'let the model in Settings heal a step')
    .addOption(
      new Option(
        '--missed <rule>',
        'catch up on what came while Wheelhouse was shut (run, the default), or not',
      ).choices(['run', 'skip']),
    )
    .option('--wait-minutes <n>', 'how long a run may wait for you before it stops (default: 30)', number)
    .option('--json', `print the ${noun} as one JSON object`)
}

function addStart(command: Command): Command {
  return addReadingOptions(
    command
      .addOption(new Option('--when <timing>', `at set times, ${WHEN}`).conflicts(['folder', 'address']))
      .addOption(new Option('--folder <path>', 'when a file lands in this folder').conflicts('address'))
      .option('--pattern <names>', 'only such files, as in "orders-*.csv" or "pdf, xlsx"')
      .addOption(
        new Option('--input <name>', "the input that gets the file (default: the routine's one file input)").conflicts(
          'batch',
        ),
      )
      .option('--batch', "run the file's rows as a batch (the default if no input takes a file)")
      .option('--existing', 'also start for the files that are in the folder already')
      .option('--quiet-seconds <n>', 'how long a file must stay unchanged to count as written (default: 10)', number),
  )
}

/** The commands that are the same under both names. */
function addCommon(group: Command, noun: Noun): void {
  const on = (usage: string, description: string): Command =>
    group
      .command(`${usage} <id>`)
      .description(description)
      .addHelpText('after', example(`wheelhouse ${noun} ${usage} ID`))

  group
    .command('list [routine]')
    .description(`list the ${noun}s, with what they wait for and their last run`)
    .option('--json', 'print one JSON array')
    .addHelpText('after', example(`wheelhouse ${noun} list invoices`))
    .action(async (routine: string | undefined, flags: TriggerFlags) =>
      (await import('./triggers.ts')).list(noun, routine, flags),
    )
  on('pause', 'start no runs until it is resumed').action(async (id: string) =>
    (await import('./triggers.ts')).setPaused(noun, id, true),
  )
  on('resume', 'go on after a pause').action(async (id: string) =>
    (await import('./triggers.ts')).setPaused(noun, id, false),
  )
  on('run', 'start a run now, with its settings').action(async (id: string) =>
    (await import('./triggers.ts')).runNow(id),
  )
  on('remove', `delete a ${noun}`).action(async (id: string) => (await import('./triggers.ts')).remove(noun, id))
}

function addSchedule(schedule: Command): void {
  addSettings(schedule.command('add'), 'schedule')
    .description('run a routine at set times')
    .argument('<routine>', 'as routine list shows it')
    .argument('<when...>', WHEN)
    .addHelpText(
      'after',
      example(
        'wheelhouse schedule add invoices "every weekday at 9" --time-zone Europe/Berlin --param day=yesterday',
        'wheelhouse schedule add invoices "30 8 1 * *"',
      ),
    )
    .action(async (routine: string, when: string[], flags: TriggerFlags) =>
      (await import('./triggers.ts')).add('schedule', routine, { ...flags, when: when.join(' ') }),
    )

  addSettings(schedule.command('change'), 'schedule')
    .description('change a schedule. What is not given stays, and an empty --environment or --login is none')
    .argument('<id>', 'as schedule list shows it')
    .argument('[when...]', WHEN)
    .option('--no-heal', 'let no model heal a step')
    .addHelpText('after', example('wheelhouse schedule change ID "every Monday at 7" --param day=today'))
    .action(async (id: string, when: string[], flags: TriggerFlags) =>
      (await import('./triggers.ts')).change('schedule', id, { ...flags, when: when.join(' ') || undefined }),
    )

  schedule
    .command('preview')
    .description('say a timing back with its next times, and keep nothing')
    .argument('<when...>', WHEN)
    .option('--time-zone <zone>', ZONE)
    .option('--json', 'print one JSON object')
    .addHelpText('after', example('wheelhouse schedule preview "every weekday at 9"'))
    .action(async (when: string[], flags: TriggerFlags) =>
      (await import('./triggers.ts')).preview(when.join(' '), flags),
    )

  addCommon(schedule, 'schedule')
}

function addTrigger(trigger: Command): void {
  const add = trigger
    .command('add')
    .addOption(new Option('--address', 'when a program calls its address on this computer'))
  addSettings(addStart(add), 'trigger')
    .description('have a routine start by itself')
    .argument('<routine>', 'as routine list shows it')
    .addHelpText(
      'after',
      example(
        'wheelhouse trigger add upload --folder ~/Scans --pattern pdf',
        'wheelhouse trigger add orders --folder ~/Orders --batch --date-order dmy',
        'wheelhouse trigger add refund --address --login shop',
      ),
    )
    .action(async (routine: string, flags: TriggerFlags) =>
      (await import('./triggers.ts')).add('trigger', routine, flags),
    )

  addSettings(addStart(trigger.command('change')), 'trigger')
    .description('change a trigger. What is not given stays, and an empty --environment or --login is none')
    .argument('<id>', 'as trigger list shows it')
    .option('--no-heal', 'let no model heal a step')
    .addHelpText('after', example('wheelhouse trigger change ID --wait-minutes 120'))
    .action(async (id: string, flags: TriggerFlags) => (await import('./triggers.ts')).change('trigger', id, flags))

  addCommon(trigger, 'trigger')

  trigger
    .command('retry <id> <file>')
    .description('run a file of its folder that failed or was not started. You are asked before a change is repeated')
    .addHelpText('after', example('wheelhouse trigger retry ID orders.csv'))
    .action(async (id: string, file: string) => (await import('./triggers.ts')).retryFile(id, file))

  trigger
    .command('dismiss <id> <file>')
    .description('take a file off the list of those that are not done')
    .addHelpText('after', example('wheelhouse trigger dismiss ID orders.csv'))
    .action(async (id: string, file: string) => (await import('./triggers.ts')).dismissFile(id, file))

  trigger
    .command('token <id>')
    .description('give an address a new token. The old one stops working')
    .option('--json', 'print one JSON object')
    .addHelpText('after', example('wheelhouse trigger token ID'))
    .action(async (id: string, flags: TriggerFlags) => (await import('./triggers.ts')).renewToken(id, flags))
}

export function addTriggerCommands(program: Command): void {
  addSchedule(program.command('schedule').description('run routines at set times, while the app or serve is running'))
  addTrigger(program.command('trigger').description('start routines by time, by a file that lands, or by a call'))
}
