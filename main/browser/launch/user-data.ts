/** What can be told of a browser from its user data folder. */

import { open, readFile, readlink, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { connectToBeacon } from '#main/base/store/beacon'
import { hasCode } from '#main/base/store/files'
import { WheelhouseError } from '#shared/errors'
import { REMOTE_DEBUGGING_PAGE } from '#shared/model/runs'

/** Goes by the browser's own lock, which also holds for one that we did not start, and lapses when it dies. */
export async function isBrowserRunning(folder: string): Promise<boolean> {
  if (process.platform === 'win32') {
    return open(join(folder, 'lockfile'), 'r+').then(
      (file) => file.close().then(() => false),
      (error: unknown) => hasCode(error, 'EBUSY'),
    )
  }
  const socket = await readlink(join(folder, 'SingletonSocket')).then(connectToBeacon, () => null)
  socket?.destroy()
  return socket !== null
}

/** Those of Chrome, Edge and Chromium. */
function usualFolders(): string[] {
  const { LOCALAPPDATA = '', CHROME_CONFIG_HOME, XDG_CONFIG_HOME } = process.env
  if (process.platform === 'win32')
    return ['Google/Chrome', 'Microsoft/Edge', 'Chromium'].map((name) => join(LOCALAPPDATA, name, 'User Data'))
  if (process.platform === 'darwin')
    return ['Google/Chrome', 'Microsoft Edge', 'Chromium'].map((name) =>
      join(homedir(), 'Library', 'Application Support', name),
    )
  const config = CHROME_CONFIG_HOME || XDG_CONFIG_HOME || join(homedir(), '.config')
  return ['google-chrome', 'microsoft-edge', 'chromium'].map((name) => join(config, name))
}

async function debuggingAddressOf(folder: string): Promise<{ cdpUrl: string; since: number } | null> {
  const file = join(folder, 'DevToolsActivePort')
  const [, port, path] = /^(\d+)\r?\n(\/devtools\/browser\S*)/.exec(await readFile(file, 'utf8').catch(() => '')) ?? []
  // The file outlasts the browser, and its port may be another program's by now.
  if (!port || !(await isBrowserRunning(folder))) return null
  return { cdpUrl: `ws://127.0.0.1:${port}${path}`, since: (await stat(file)).mtimeMs }
}

/**
 * Where the operator's everyday browser takes connections. Since version 136 Chrome ignores the debugging flags on its
 * usual folder. Since 144 the operator can switch debugging on there, and Chrome then asks them about each connection.
 */
export async function findOwnBrowser(): Promise<string> {
  const found = await Promise.all(usualFolders().map(debuggingAddressOf))
  const [latest] = found.filter((each) => each !== null).sort((a, b) => b.since - a.since)
  if (latest) return latest.cdpUrl
  throw new WheelhouseError(
    'unavailable',
    `Your browser is closed, or does not let Wheelhouse in. Open ${REMOTE_DEBUGGING_PAGE} in Chrome or Edge, version 144 or later, tick "Allow remote debugging for this browser instance", and try again.`,
  )
}
