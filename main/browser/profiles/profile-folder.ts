/** Makes a profile's folder, and says how a browser is to be started on it. */

import { existsSync } from 'node:fs'
import { mkdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { ProfileFolder } from '#main/accounts/accounts'
import { erase, replaceFile } from '#main/base/store/files'
import { WheelhouseError } from '#shared/errors'
import { findBrowser } from '../launch/find-browser.ts'

/** Holds the path of the browser that made the profile. Another has another key, and would throw its cookies away. */
const BROWSER_FILE = 'Wheelhouse Browser'
const BLOCKED = 2

/** The browser is not to keep what a run types, or to send a request later, when nothing holds it. */
const PREFERENCES = {
  credentials_enable_service: false,
  autofill: { profile_enabled: false, credit_card_enabled: false },
  profile: { password_manager_leak_detection: false, default_content_setting_values: { background_sync: BLOCKED } },
}
/** A browser that stayed in the background would keep the runs out. */
const LOCAL_STATE = { background_mode: { enabled: false }, startup_boost: { enabled: false } }

export interface BrowserCommand {
  program: string
  args: string[]
}

export const profileExists = ({ path }: ProfileFolder): boolean => existsSync(join(path, BROWSER_FILE))

export async function createProfile({ path }: ProfileFolder): Promise<void> {
  const program = await findBrowser()
  await mkdir(join(path, 'Default'), { recursive: true, mode: 0o700 })
  await replaceFile(join(path, 'Default', 'Preferences'), JSON.stringify(PREFERENCES))
  await replaceFile(join(path, 'Local State'), JSON.stringify(LOCAL_STATE))
  await replaceFile(join(path, BROWSER_FILE), program)
}

/** Call it just before each start, for the person and for a run alike. */
export async function prepareProfile({ path, hasKeychain }: ProfileFolder): Promise<BrowserCommand> {
  const program = await readFile(join(path, BROWSER_FILE), 'utf8')
  if (!existsSync(program)) {
    const remedy = "Install it again, or forget the account's sign-in and sign in anew."
    throw new WheelhouseError('unavailable', `This profile was made by ${program}, which is gone. ${remedy}`)
  }
  // Only a restored session keeps its session cookies. Its tabs must not come back, since loading one may repeat a change.
  await Promise.all(['Sessions', 'Sessions_Encrypted'].map((name) => erase(join(path, 'Default', name))))
  // On Linux the browser would choose its keyring by the desktop's variables, which a service or a terminal may lack.
  const keyring = process.platform === 'linux' && hasKeychain ? ['--password-store=gnome-libsecret'] : []
  return { program, args: ['--restore-last-session', '--hide-crash-restore-bubble', ...keyring] }
}
