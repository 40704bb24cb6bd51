import { type Command, InvalidArgumentError, Option } from 'commander'
import { BatchOptions, MAX_BATCH_ROWS, MOST_ROWS_AT_ONCE } from '#shared/model/batches'
import { addReplayOptions, example, number, pairs, versionNumber } from '../runs/options.ts'
import type { BatchFlags } from './batch-source.ts'

/** Parses row numbers such as `3,7-9`. */
function rowNumbers(text: string, earlier: number[] = []): number[] {
  const numbers = text.split(',').flatMap((range) => {
    const [, from, to = from] = /^\s*(\d+)(?:[-–](\d+))?\s*$/.exec(range) ?? []
    const length = Number(to) - Number(from) + 1
    if (!(length >= 1 && length <= MAX_BATCH_ROWS)) throw new InvalidArgumentError('Write row numbers such as 3,7-9.')
    return Array.from({ length }, (_, index) => Number(from) + index)
  })
  return [...new Set([...earlier, ...numbers])]
}

function rowsAtOnce(text: string): number {
  const { data } = BatchOptions.shape.rowsAtOnce.safeParse(Number(text))
  if (!data) throw new InvalidArgumentError(`It must be a whole number from 1 to ${MOST_ROWS_AT_ONCE}.`)
  return data
}

/** How the rows of a file are read. */
export function addReadingOptions(command: Command): Command {
  return command
    .option('--column <input=heading>', "take an input's values from this column (repeatable)", pairs)
    .option('--sheet <name>', 'read this sheet (default: the first whose headings match best)')
    .option('--encoding <name>', 'the encoding of a CSV file that is not Unicode, such as shift_jis or windows-1251')
    .addOption(
      new Option('--date-order <order>', 'whether 01/02/2026 has the day first, or the month').choices(['dmy', 'mdy']),
    )
    .option('--allow-empty', 'take an empty cell as an empty value')
    .option('--skip-problems', 'leave out the rows that have a problem, and run the others')
}

export function addBatchCommand(routine: Command): void {
  const batch = addReadingOptions(routine.command('batch <name> [file]'))
    .summary('replay a routine for each row of a CSV or XLSX file')
    .description(
      'Replays a routine for each row of a CSV or XLSX file. A column gives its values to the input of its name. Rows that an earlier batch has done are left out.',
    )
    .option('--skip-rows <rows>', 'leave out these rows, such as 3,7-9', rowNumbers)
    .addOption(
      new Option('--preview', 'show the rows and their problems, and run nothing').conflicts(['resume', 'out']),
    )
    .addOption(
      new Option('--resume', 'go on with the latest batch of this file, or with no file, of this routine').conflicts(
        'rehearse',
      ),
    )
    .addOption(
      new Option(
        '--retry-failed',
        'resume, and run the rows that failed again too. You are asked before a change is repeated',
      )
        .implies({ resume: true })
        .conflicts('rehearse'),
    )
    .addOption(new Option('--restart', 'run every row, also those that are done').conflicts(['resume', 'retryFailed']))
    .addOption(
      new Option('--again <rows>', 'run these rows although they are done, such as 3,7-9')
        .argParser(rowNumbers)
        .conflicts(['resume', 'retryFailed', 'restart']),
    )
    .option(
      '--rows-at-once <n>',
      `run up to ${MOST_ROWS_AT_ONCE} rows side by side, if none depends on another`,
      rowsAtOnce,
    )
    .option('--out <file>', 'write each row and its result to this .csv or .xlsx file')
  addReplayOptions(batch)
    .option('--json', 'print one JSON object a line')
    .addHelpText(
      'after',
      example(
        'wheelhouse routine batch invoices customers.xlsx --column "customer=Company name" --preview',
        'wheelhouse routine batch invoices customers.xlsx --column "customer=Company name" --rehearse',
        'wheelhouse routine batch invoices customers.xlsx --column "customer=Company name" --out results.xlsx',
        'wheelhouse routine batch invoices customers.xlsx --resume --out results.xlsx',
      ),
    )
    .addHelpText(
      'after',
      '\nWithout --approve, and while nobody is signed in, a step that was never taught makes ordinary changes unasked.\n\nExit codes: 0 no row failed, or all were done before, 1 a row failed or the batch stopped, 2 bad usage, 3 no browser.',
    )
    .action(async (name: string, file: string | undefined, flags: BatchFlags) =>
      (await import('./batch.ts')).batch(name, file, flags),
    )
}

export function addBatchesCommands(program: Command): void {
  const batch = program.command('batch').description('look after the batches that routine batch has started')
  const ofBatch = (name: string, description: string, rest = ''): Command =>
    batch
      .command(name)
      .description(description)
      .argument('<id>', 'as batch list shows it')
      .addHelpText('after', example(`wheelhouse batch ${name} ID${rest}`))

  batch
    .command('list <routine>')
    .description("list a routine's batches, newest first")
    .option('--json', 'print one JSON array')
    .addHelpText('after', example('wheelhouse batch list invoices'))
    .action(async (routine: string, flags: { json?: true }) => (await import('./batches.ts')).list(routine, flags))

  ofBatch('results', 'write each row and its result to a file', ' --out results.xlsx')
    .requiredOption('--out <file>', 'a .csv or .xlsx file')
    .action(async (id: string, flags: { out: string }) => (await import('./batches.ts')).results(id, flags))

  ofBatch('correct', 'give a row that is not done other values, and run it', ' 3 --param amount=19.90')
    .argument('<row>', 'its number', number)
    .option('--param <name=value>', 'the new value of an input (repeatable)', pairs)
    .option('--at-version <number>', "run this version of the routine (default: the batch's)", versionNumber)
    .option('--json', 'print one JSON object a line')
    .action(async (id: string, row: number, flags: BatchFlags) =>
      (await import('./batches.ts')).correct(id, row, flags),
    )

  ofBatch('stop', 'stop it, so that routine batch --resume can go on later').action(async (id: string) =>
    (await import('./batches.ts')).stop(id),
  )

  ofBatch('delete', 'delete it, and keep the runs of its rows. Rows that are done stay done').action(
    async (id: string) => (await import('./batches.ts')).remove(id),
  )
}
