/** The small script that stands for `wheelhouse` in a terminal. It goes where no administrator is needed. */

import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { hasCode } from '#main/base/store/files'
import { refuse } from '#shared/errors'

const MARK = 'Written by the Wheelhouse app.'

const forShell = (command: string[]): string =>
  `#!/bin/sh\n# ${MARK}\nexec ${command.map((part) => `'${part.replaceAll("'", String.raw`'\''`)}'`).join(' ')} "$@"\n`

/** cmd does not read a script as UTF-8, so the home folder, whose name may have any letter, goes by its variable. */
function forWindows(command: string[]): string {
  const quoted = (part: string): string => `"${part.replaceAll('%', '%%').replace(homedir(), '%USERPROFILE%')}"`
  return `@rem ${MARK}\r\n@${command.map(quoted).join(' ')} %*\r\n`
}

/** Returns its path. It never replaces a `wheelhouse` that came from elsewhere, such as npm's. */
export async function writeLauncher(command: string[]): Promise<string> {
  const isWindows = process.platform === 'win32'
  const path = isWindows
    ? join(homedir(), 'AppData', 'Local', 'Microsoft', 'WindowsApps', 'wheelhouse.cmd')
    : join(homedir(), '.local', 'bin', 'wheelhouse')
  const isOurs = (await readFile(path, 'utf8').catch(() => '')).includes(MARK)
  await mkdir(dirname(path), { recursive: true })
  try {
    await writeFile(path, isWindows ? forWindows(command) : forShell(command), {
      mode: 0o755,
      flag: isOurs ? 'w' : 'wx',
    })
  } catch (error) {
    if (hasCode(error, 'EEXIST')) refuse(`There is another ${path} already. Remove it first, or go on using it.`)
    throw error
  }
  return path
}
