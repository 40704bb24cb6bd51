/** `wheelhouse`, as this installation offers it. */

import { dirname, join } from 'node:path'
import { app, dialog } from 'electron'
import which from 'which'
import { messageOf } from '#shared/errors'
import { explain } from '#shared/text/explain'
import { COMMAND_FOLDER, NODE_FILE } from '../installed-command.ts'
import { CLI_FILE } from './folders.ts'
import { writeLauncher } from './launcher.ts'

/** An AppImage has none, since it runs from a mount that is gone when it quits. */
export function commandLine(): string[] | undefined {
  // A client that is started from the Dock or a menu does not have the PATH of the shell that started this.
  if (!app.isPackaged) return [which.sync('node', { nothrow: true }) ?? 'node', CLI_FILE]
  if (process.env.APPIMAGE) return undefined
  const folder = join(process.resourcesPath, COMMAND_FOLDER)
  return [join(folder, NODE_FILE), join(folder, 'out', 'main', 'cli.cjs')]
}

export async function installCommand(command: string[]): Promise<void> {
  try {
    const folder = dirname(await writeLauncher(command))
    await dialog.showMessageBox({
      message: 'The wheelhouse command is installed.',
      detail: `Try "wheelhouse --help" in a new terminal. If it is not found, add ${folder} to your PATH.`,
    })
  } catch (error) {
    dialog.showErrorBox('The command was not installed', explain(messageOf(error)))
  }
}
