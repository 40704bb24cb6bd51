import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import { _electron } from 'playwright-core'
import { beforeAll, beforeEach, expect, onTestFinished } from 'vitest'
import which from 'which'
import { messageOf } from '#shared/errors'

const DOWNLOAD_MS = 120_000

/** Electron fetches its binary on first use. Doing that here, with a limit, keeps a machine offline from hanging. */
async function fetchElectron() {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) return
  const installer = createRequire(import.meta.url).resolve('electron/install.js')
  await promisify(execFile)(process.execPath, [installer], { timeout: DOWNLOAD_MS }).catch((cause: unknown) => {
    throw new Error("Electron's binary could not be downloaded. Run `npx install-electron` to see why.", { cause })
  })
}

/** On Linux without a desktop, starts a display. Returns what stops it. */
async function openDisplay() {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return undefined
  if (!(await which('Xvfb', { nothrow: true }))) throw new Error('There is no display. Install xvfb.')
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1000x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const [display] = await once(createInterface(server.stdout), 'line')
  process.env.DISPLAY = `:${display}`
  return () => void server.kill()
}

/** Skips the file's tests where the window cannot open, or fails them under WHEELHOUSE_TEST_ALL=1. */
export function needsElectron() {
  let obstacle: string | undefined
  beforeAll(async () => {
    try {
      await fetchElectron()
      return await openDisplay()
    } catch (error) {
      if (process.env.WHEELHOUSE_TEST_ALL === '1') throw error
      obstacle = messageOf(error)
      console.warn(`Skipped the tests of the window: ${obstacle}`)
      return undefined
    }
  }, 2 * DOWNLOAD_MS)
  beforeEach(({ skip }) => skip(obstacle !== undefined, obstacle))
}

export function environmentFor(dataFolder: string) {
  const { ELECTRON_RUN_AS_NODE: _, ...inherited } = process.env
  return { ELECTRON_TEST_PRELOAD: 'test/e2e/electron-preload.cjs', ...inherited, WHEELHOUSE_HOME: dataFolder }
}

/** Opens the built app on a data folder until the test ends. An error in its page fails the test. */
export async function openWindow(dataFolder: string, variables: Record<string, string> = {}) {
  const app = await _electron.launch({ args: ['.'], env: { ...environmentFor(dataFolder), ...variables } })
  const exited = once(app.process(), 'exit')
  const page = await app.firstWindow()
  page.setDefaultTimeout(20_000)
  const errors: string[] = []
  page.on('pageerror', (error) => errors.push(error.message))

  /** Playwright cannot reach a native dialog, so the person's answer is given in the main process. */
  const answerQuitWith = (label: string) =>
    app.evaluate(({ dialog }, label) => {
      dialog.showMessageBox = async (options: object) => {
        const { message, buttons } = options as { message: string; buttons: string[] }
        console.log(`Asked: ${message}`)
        return { response: buttons.indexOf(label), checkboxChecked: false }
      }
    }, label)

  let quitting: Promise<unknown> | undefined
  const quit = () => (quitting ??= answerQuitWith('Quit').then(() => Promise.all([app.close(), exited])))
  onTestFinished(async () => {
    await quit()
    expect(errors).toEqual([])
  })
  return { app, page, quit, answerQuitWith }
}
