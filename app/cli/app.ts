/** `wheelhouse app`: starts Electron on this package, be it installed or a checkout. */

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { WheelhouseError } from '#shared/errors'
import { installedAppOf } from '../installed-command.ts'
import { onEndSignal } from './terminal/exit.ts'

// The same from app/cli as from the bundle, in out/main.
const PACKAGE_FOLDER = join(import.meta.dirname, '..', '..')

/** The exit code of Linux's loader for a library that is not there. */
const NO_LIBRARY = 127

const unavailable = (...lines: string[]): WheelhouseError => new WheelhouseError('unavailable', lines.join('\n'))

/** Outside Electron, its package is the path of its binary, which it downloads on first use. */
function findElectron(): string {
  const load = createRequire(join(PACKAGE_FOLDER, 'package.json'))
  let entry: string
  try {
    entry = load.resolve('electron')
  } catch {
    throw unavailable(
      'The window needs the package electron, which was left out of this install.',
      'Install Wheelhouse again, without --omit=peer or --legacy-peer-deps.',
    )
  }
  try {
    return String(load(entry))
  } catch {
    throw unavailable(
      'The window needs Electron, which is downloaded from github.com once. That failed, for the reason above.',
      'Behind a proxy, set ELECTRON_GET_USE_PROXY=1 and HTTPS_PROXY. ELECTRON_MIRROR names a mirror.',
      `If the folder is not yours to write to, run this as its owner: node "${join(dirname(entry), 'install.js')}"`,
    )
  }
}

function explainEnd(electron: string, code: number | null, signal: NodeJS.Signals | null): string[] {
  const isLinux = process.platform === 'linux'
  if (isLinux && code === NO_LIBRARY) {
    return [
      'The window needs the library named above.',
      'On Debian or Ubuntu: sudo apt install libgtk-3-0 libnss3 libgbm1 libasound2-dev',
    ]
  }
  const ended = `The app ended with ${signal ?? `exit code ${code}`}.`
  if (!isLinux || signal !== 'SIGTRAP') return [ended]
  const helper = `"${join(dirname(electron), 'chrome-sandbox')}"`
  return [
    `${ended} If the lines above speak of a sandbox, as on Ubuntu 24.04 and later, set it up once:`,
    `sudo chown root ${helper} && sudo chmod 4755 ${helper}`,
  ]
}

/** Resolves when the app has quit. */
export async function openApp(switches: string[]): Promise<void> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    throw unavailable('The window needs a desktop, and there is no display here. `wheelhouse run` works without one.')
  const installed = installedAppOf(PACKAGE_FOLDER)
  const electron = installed ?? findElectron()
  // Chromium's sandbox refuses to start as root, as in a container. Everyone else keeps it.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  // Editors built on Electron leave this set in their terminals, and it would turn the app into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }
  const app = spawn(electron, [...asRoot, ...(installed ? [] : [PACKAGE_FOLDER]), ...switches], {
    stdio: 'inherit',
    env,
  })
  onEndSignal(() => app.kill())
  await once(app, 'exit')
  if (app.exitCode !== 0 && !app.killed) throw unavailable(...explainEnd(electron, app.exitCode, app.signalCode))
}
