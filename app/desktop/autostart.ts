/** How a Linux desktop starts a program at login: freedesktop.org's Autostart and Desktop Entry specifications. */

import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'

/** A desktop's own settings switch an entry off with one of these lines. */
const SWITCHED_OFF = /^(?:Hidden=true|X-GNOME-Autostart-enabled=false)$/m

const entryPath = (): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'autostart', 'wheelhouse.desktop')

/** An argument is quoted, and the line that it stands in is then escaped once more. */
function quoted(argument: string): string {
  const escaped = argument.replace(/["`$\\]/g, '\\$&').replaceAll('\\', '\\\\')
  return `"${escaped.replaceAll('\n', '\\n').replaceAll('%', '%%')}"`
}

export function hasAutostart(): Promise<boolean> {
  return readFile(entryPath(), 'utf8').then(
    (entry) => !SWITCHED_OFF.test(entry),
    () => false,
  )
}

/** Null removes the entry. */
export async function setAutostart(command: string[] | null): Promise<void> {
  const path = entryPath()
  if (!command) return rm(path, { force: true })
  await mkdir(dirname(path), { recursive: true })
  await writeFile(path, `[Desktop Entry]\nType=Application\nName=Wheelhouse\nExec=${command.map(quoted).join(' ')}\n`)
}
