import { Command, CommanderError } from 'commander'
import { version } from '../../package.json'
import { addVaultCommands } from './accounts/vault-program.ts'
import { addAlertCommands } from './alerts/alert-program.ts'
import { addBatchCommand, addBatchesCommands } from './batches/batch-program.ts'
import { addEnvironmentCommands, addRoutineCommands } from './routines/routine-program.ts'
import { addRunCommand, addRunsCommands } from './runs/runs-program.ts'
import { addFleetCommands, addMcpCommand, addServeCommand } from './servers/serve-program.ts'
import { HELP as SHELL_HELP } from './shell/help.ts'
import { EXIT_CODES, reportError } from './terminal/exit.ts'
import { addTriggerCommands } from './triggers/trigger-program.ts'
import { addModelCommands, addUpkeepCommands } from './upkeep/upkeep-program.ts'

// Each command's code is loaded when it is chosen, so that `--help` answers at once.

export const program = new Command('wheelhouse')
  .description('An agent drives a real browser toward your goal while you watch, and you can take control.')
  .version(version)
  .showHelpAfterError('Add --help to see the options.')
  .exitOverride()

program
  .command('app')
  .description('open the window')
  .argument('[switches...]', 'for the app and Electron, such as --hidden or --ozone-platform=x11')
  .allowUnknownOption()
  .action(async (switches: string[]) => (await import('./app.ts')).openApp(switches))

addRunCommand(program)
addRunsCommands(program)
addBatchCommand(addRoutineCommands(program))
addBatchesCommands(program)
addTriggerCommands(program)
addAlertCommands(program)
addEnvironmentCommands(program)
addVaultCommands(program)
addModelCommands(program)
addUpkeepCommands(program)

addServeCommand(program)
addFleetCommands(program)
addMcpCommand(program)

// These are only listed here: main.ts gives them to shell/, which reads their arguments itself.
program.command('session-start').description('open a named browser session, for single steps')
program.command('session-act').description('take one step in it')
program.command('session-end').description('close it')
program.addHelpText('after', `\n${SHELL_HELP}`)

export async function runProgram(): Promise<void> {
  await program.parseAsync().catch((error: unknown) => {
    if (!(error instanceof CommanderError)) reportError(error)
    else if (error.exitCode !== 0) process.exitCode = EXIT_CODES.usage
  })
}
