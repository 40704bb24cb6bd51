import type { Command } from 'commander'
import { example } from '../runs/options.ts'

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
