/** The two ways to start a browser on a profile: for the person, and for a run. */

import assert from 'node:assert'
import { execFile, spawn } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ProfileFolder } from '#main/accounts/accounts'
import { messageOf } from '#shared/errors'
import type { OwnBrowser } from '#shared/model/runs'
import { launchFailure, launchOnProfile, usesSandbox } from '../launch/launch.ts'
import { contextOptionsOf, type Lease, pageWorld } from '../launch/pool.ts'
import { isBrowserRunning } from '../launch/user-data.ts'
import { releaseConnections } from '../network/gate.ts'
import { prepareProfile } from './profile-folder.ts'

const LOOK_MS = 100
const CLOSING_MS = 15_000
const LONGEST_LOG = 4000
const CONTINUE_AT_START = "chrome.settingsPrivate.setPref('session.restore_on_startup', 1)"

/** The last two keep the browser on Windows from handing over to a second process. */
const ORDINARY_ARGS = [
  '--no-first-run',
  '--no-default-browser-check',
  '--edge-skip-compat-layer-relaunch',
  '--do-not-de-elevate',
]

export interface OrdinaryBrowser {
  exited: Promise<unknown>
  /** Asks it to quit, and waits a while for that. It is never killed, since it writes its cookies out as it quits. */
  close(): Promise<void>
}

/** Starts the browser as the person would, with no automation attached. Resolves once it has the profile open. */
export async function startOrdinaryBrowser(folder: ProfileFolder, url: string): Promise<OrdinaryBrowser> {
  const { program, args } = await prepareProfile(folder)
  const sandbox = usesSandbox() ? [] : ['--no-sandbox']
  const child = spawn(program, [`--user-data-dir=${folder.path}`, ...args, ...ORDINARY_ARGS, ...sandbox, url], {
    stdio: ['ignore', 'ignore', 'pipe'],
    // It must be able to quit in good order, whatever becomes of the engine.
    detached: true,
  })
  let log = ''
  let hasExited = false
  child.stderr.on('data', (text: Buffer) => (log = (log + text.toString()).slice(-LONGEST_LOG)))
  const exited = new Promise((resolve) => {
    child.once('exit', resolve).on('error', (error) => resolve((log = messageOf(error))))
  }).then(() => {
    hasExited = true
  })

  async function close(): Promise<void> {
    if (hasExited) return
    // Chromium takes SIGTERM for the end of the desktop's session, and then leaves its latest cookies unwritten.
    if (process.platform === 'win32') execFile('taskkill', ['/pid', String(child.pid)], () => {})
    else child.kill('SIGINT')
    await Promise.race([exited, sleep(CLOSING_MS, null, { ref: false })])
  }

  while (!(await isBrowserRunning(folder.path))) {
    if (await Promise.race([exited.then(() => true), sleep(LOOK_MS, false)]))
      throw launchFailure(program, new Error(log.trim() || 'it ended at once'))
  }
  return { exited, close }
}

/**
 * Closing the last window deletes the session cookies, unless the browser is set to "Continue where you left off".
 * Windows and macOS reset that setting if it is written into the profile's files, so the browser has to set it itself.
 */
export async function keepSessionCookies(folder: ProfileFolder): Promise<void> {
  const lease = await leaseProfile(folder, { kind: 'hidden' })
  // A company's policy may forbid it. The sign-ins that need no session cookie work all the same.
  await lease.page
    .goto('chrome://settings/onStartup', { waitUntil: 'commit' })
    .then(() => lease.page.evaluate(CONTINUE_AT_START))
    .catch(() => {})
  await lease.release()
}

export async function leaseProfile(folder: ProfileFolder, choice: OwnBrowser): Promise<Lease> {
  const visible = choice.kind === 'window'
  const command = await prepareProfile(folder)
  const context = await launchOnProfile(folder.path, command, { visible, ...contextOptionsOf(choice) })

  async function close(): Promise<void> {
    // The pages close first, so that what they send on their way out is still held. A blank one keeps the browser alive.
    const pages = context.pages()
    await context
      .newPage()
      .then(() => Promise.all(pages.map((page) => page.close())))
      .catch(() => {})
    await releaseConnections(context)
    await context.close().catch(() => {})
  }
  let closed: Promise<void> | undefined
  const release = (): Promise<void> => (closed ??= close())

  try {
    await context.addInitScript(pageWorld({ visible }))
    // A company's policy may have opened pages of its own.
    const first = context.pages()
    const page = await context.newPage()
    await Promise.all(first.map((each) => each.close()))
    const browser = context.browser()
    assert(browser)
    return { browser, context, page, visible, borrowed: false, persistent: true, release }
  } catch (error) {
    await release()
    throw error
  }
}
