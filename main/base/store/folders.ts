/** Folders as the operator types them. */

import { stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { isAbsolute, resolve } from 'node:path'
import { refuse } from '#shared/errors'

export const expandHome = (path: string): string => path.replace(/^~(?=[\\/]|$)/, () => homedir())

/** Refuses a path that would depend on where Wheelhouse was started. */
export function wholePathOf(folder: string): string {
  const path = expandHome(folder)
  return isAbsolute(path)
    ? resolve(path)
    : refuse(`Give the whole path of the folder "${folder}", as this computer has it.`)
}

export async function existingFolder(folder: string): Promise<string> {
  const path = wholePathOf(folder)
  const stats = await stat(path).catch(() => refuse(`There is no folder ${path}. Make it first, or choose another.`))
  return stats.isDirectory() ? path : refuse(`${path} is a file. Choose a folder.`)
}
