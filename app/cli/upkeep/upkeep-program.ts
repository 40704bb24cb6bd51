import type { Command } from 'commander'
import { example } from '../runs/options.ts'

export function addUpkeepCommands(program: Command): void {
  program
    .command('doctor')
    .description('check the browser, the keychain, the model and the data folder')
    .option('--report', 'print a report to attach to a bug, with no goal, page, address or secret in it')
    .option('--json', 'print one JSON object')
    .action(async (flags: { report?: true; json?: true }) => (await import('./upkeep.ts')).doctor(flags))
  program
    .command('backup')
    .summary('write everything into one file')
    .description(
      'Writes everything into one file. With a passphrase, typed at the prompt or set in WHEELHOUSE_BACKUP_PASSPHRASE, it is encrypted and holds your accounts and keys too.',
    )
    .argument('[folder]', 'where to put it', '.')
    .option('--no-passphrase', 'do not ask for one, and leave the accounts and keys out')
    .action(async (folder: string, flags: { passphrase: boolean }) =>
      (await import('./backup.ts')).backUp(folder, flags),
    )
  program
    .command('restore')
    .description('put a backup in the place of the present runs, routines and settings, which are set aside')
    .argument('[file]', 'from wheelhouse backup')
    .option('--status', 'say whether a restore waits for the next start')
    .option('--cancel', 'call off the restore that waits')
    .addHelpText('after', example('wheelhouse restore wheelhouse-2031-03-09-174500.tar.gz.age'))
    .action(async (file: string | undefined, flags: { status?: true; cancel?: true }) =>
      (await import('./backup.ts')).restore(file, flags),
    )
}

export function addModelCommands(program: Command): void {
  program
    .command('model')
    .description('the embedded model, which needs no key')
    .command('download')
    .description('download a model for --model local:NAME, or go on with a download that broke off')
    .argument('[name]', 'default, or a Hugging Face model as OWNER/NAME[:QUANTISATION]', 'default')
    .option('--yes', 'do not ask first')
    .addHelpText('after', example('wheelhouse model download'))
    .action(async (name: string, flags: { yes?: true }) => (await import('./local-model.ts')).download(name, flags))
}
