import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { promisify } from 'node:util'
import { _electron } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import { needsDisplay } from '#test/support/display'
import { needs } from '#test/support/needs'

const DOWNLOAD_MS = 120_000

/** Electron fetches its binary on first use. Doing that here, with a limit, keeps a machine offline from hanging. */
async function fetchElectron() {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) return
  const installer = createRequire(import.meta.url).resolve('electron/install.js')
  await promisify(execFile)(process.execPath, [installer], { timeout: DOWNLOAD_MS }).catch((cause: unknown) => {
    throw new Error("Electron's binary could not be downloaded. Run `npx install-electron` to see why.", { cause })
  })
}

export function needsElectron() {
  needs('the window', fetchElectron, 2 * DOWNLOAD_MS)
  needsDisplay()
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
  page.setDefaultTimeout(40_000)
  const errors: string[] = []
  page.on('pageerror', (error) => errors.push(error.message))

  /** Playwright cannot reach a native dialog, so the person's answer is given in the main process. */
  const answerQuitWith = (label: string) =>
    app.evaluate(({ dialog }, label) => {
      dialog.showMessageBox = async (...parts: object[]) => {
        const { message, buttons } = parts.at(-1) as { message: string; buttons: string[] }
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
