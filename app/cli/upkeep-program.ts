import type { Command } from 'commander'
import { example } from './options.ts'

export function addUpkeepCommands(program: Command): void {
  program
    .command('doctor')
    .description('check the browser, the keychain, the model and the data folder')
    .option('--report', 'print a report to attach to a bug, with no goal, page, address or secret in it')
    .option('--json', 'print one JSON object')
    .action(async (flags: { report?: true; json?: true }) => (await import('./upkeep.ts')).doctor(flags))
  program
    .command('backup')
    .description('write everything but the secrets into one file')
    .argument('[folder]', 'where to put it', '.')
    .action(async (folder: string) => (await import('./upkeep.ts')).backUp(folder))
  program
    .command('restore')
    .description('put a backup in the place of the present runs, routines and settings, which are set aside')
    .argument('<file>', 'from wheelhouse backup')
    .addHelpText('after', example('wheelhouse restore wheelhouse-2031-03-09-174500.tar.gz'))
    .action(async (file: string) => (await import('./upkeep.ts')).restore(file))
}
