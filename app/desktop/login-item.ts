/** Starting at login. The system keeps this setting, and the person can also change it there. */

import { app } from 'electron'
import { WheelhouseError } from '#shared/errors'
import { hasAutostart, setAutostart } from './autostart.ts'

const HIDDEN = '--hidden'
export const DATA_FOLDER_SWITCH = 'data-folder'

/** What opens this same app on this same data folder. A login session does not have the variables of a shell. */
function argumentsFor(dataFolder: string): string[] {
  return [
    ...(app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
    ...(app.isPackaged ? [] : [app.getAppPath()]),
    `--${DATA_FOLDER_SWITCH}=${dataFolder}`,
    HIDDEN,
  ]
}

export async function startsAtLogin(dataFolder: string): Promise<boolean> {
  if (process.platform === 'linux') return hasAutostart()
  return app.getLoginItemSettings({ args: argumentsFor(dataFolder) }).openAtLogin
}

export async function setStartsAtLogin(dataFolder: string, isOn: boolean): Promise<void> {
  const args = argumentsFor(dataFolder)
  // An AppImage runs from a mount that is gone by the next login.
  if (process.platform === 'linux')
    return setAutostart(isOn ? [process.env.APPIMAGE ?? process.execPath, ...args] : null)
  // macOS passes no arguments, and would open a bare Electron.
  if (isOn && process.platform === 'darwin' && !app.isPackaged)
    throw new WheelhouseError('unavailable', 'Only the installed app can start at login.')
  app.setLoginItemSettings({ openAtLogin: isOn, args })
}

export const asksToHide = (argv: string[]): boolean => argv.includes(HIDDEN)

export function startsHidden(): boolean {
  return asksToHide(process.argv) || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)
}
