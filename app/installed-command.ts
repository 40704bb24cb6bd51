/**
 * The installed app's fuses keep it from running as Node, so it brings a Node of its own for the command line, with a
 * copy of the build. The app itself never loads that copy.
 */

import { join, sep } from 'node:path'

/** Inside the app's resources. From there it finds the packages that lie unpacked for the app. */
export const COMMAND_FOLDER = join('app.asar.unpacked', 'command')

export const NODE_FILE = process.platform === 'win32' ? 'node.exe' : 'node'

const PROGRAMS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'MacOS/Wheelhouse', win32: 'Wheelhouse.exe' }

/** The program of the installed app, if this package is its copy. */
export function installedAppOf(packageFolder: string): string | undefined {
  if (!packageFolder.endsWith(sep + COMMAND_FOLDER)) return undefined
  return join(packageFolder, '..', '..', '..', PROGRAMS[process.platform] ?? 'wheelhouse-desktop')
}
