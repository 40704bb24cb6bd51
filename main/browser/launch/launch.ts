import type { Browser, BrowserContext, BrowserContextOptions, LaunchOptions } from 'playwright-core'
import { messageOf, WheelhouseError } from '#shared/errors'
import { REMOTE_DEBUGGING_PAGE } from '#shared/model/runs'
import { reasonOf } from '../errors.ts'
import { findBrowser } from './find-browser.ts'
import { findOwnBrowser } from './user-data.ts'
import { withWatchdog } from './watchdog.ts'

const ATTACH_MS = 15_000
/** The operator's own browser asks them first. */
const CONSENT_MS = 2 * 60_000

/** Chromium heeds only its last `--disable-features`, so ours has to repeat Playwright's. A test compares the two. */
const DISABLED_BY_PLAYWRIGHT = [
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView',
  'TcpPortRandomizationWin',
  'ThirdPartyStoragePartitioning',
  'msEdgeUpdateLaunchServicesPreferredVersion',
  'msForceBrowserSignIn',
]
/** Each window would load these as two more pages, which costs as much as the rest of a new session. */
const ADDRESS_BAR_POPUPS = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup']
/** It serves one context only, so where several take turns, each page load ends it and starts another process. */
const SPARE_RENDERER = 'SpareRendererForSitePerProcess'

function explainLaunch(path: string, error: unknown): string {
  const log = messageOf(error)
  if (/XServer|\$DISPLAY|platform failed to initialize/i.test(log))
    return 'A real window needs a desktop, and this machine has no display.'
  if (/sandbox(ing)? failed|No usable sandbox/i.test(log)) {
    return `${path} could not start its sandbox. Install Google Chrome, or your system's own Chromium package, which set that up.`
  }
  return `${path} would not start: ${reasonOf(error)}`
}

export const launchFailure = (path: string, error: unknown): WheelhouseError =>
  new WheelhouseError('unavailable', explainLaunch(path, error), { cause: error })

/** Chromium refuses to run its sandbox as root. */
export const usesSandbox = (): boolean => process.getuid?.() !== 0

const disabling = (features: string[]): string => `--disable-features=${[...features, ...ADDRESS_BAR_POPUPS].join(',')}`

function launchOptions(executablePath: string, visible: boolean): LaunchOptions & { ignoreDefaultArgs: string[] } {
  return {
    executablePath,
    headless: !visible,
    args: [disabling([...DISABLED_BY_PLAYWRIGHT, SPARE_RENDERER])],
    chromiumSandbox: usesSandbox(),
    // The person needs scrollbars to see and to drag.
    ignoreDefaultArgs: ['--hide-scrollbars'],
    // The engine shuts down in its own order. If it is killed, the browser exits when their pipe closes.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  }
}

export async function launchBrowser({ visible }: { visible: boolean }): Promise<Browser> {
  const [executablePath, { chromium }] = await Promise.all([findBrowser(), import('playwright-core')])
  return chromium.launch(launchOptions(executablePath, visible)).catch((error: unknown) => {
    throw launchFailure(executablePath, error)
  })
}

/** The browser has to find cookies and storage as the person's ordinary one has left them. */
export async function launchOnProfile(
  folder: string,
  { program, args }: { program: string; args: string[] },
  { visible, ...contextOptions }: { visible: boolean } & BrowserContextOptions,
): Promise<BrowserContext> {
  const { chromium } = await import('playwright-core')
  const options = launchOptions(program, visible)
  try {
    return await withWatchdog(`--user-data-dir=${folder}`, () =>
      chromium.launchPersistentContext(folder, {
        ...options,
        ...contextOptions,
        args: [disabling(DISABLED_BY_PLAYWRIGHT.filter((name) => name !== 'ThirdPartyStoragePartitioning')), ...args],
        // With a stand-in for the keychain, it could not decrypt the cookies, and would delete them.
        ignoreDefaultArgs: [...options.ignoreDefaultArgs, '--password-store=basic', '--use-mock-keychain'],
      }),
    )
  } catch (error) {
    throw launchFailure(program, error)
  }
}

/** Without an address, to the operator's everyday browser. */
export async function attachToBrowser(cdpUrl: string | undefined): Promise<Browser> {
  const [url, { chromium }] = await Promise.all([cdpUrl ?? findOwnBrowser(), import('playwright-core')])
  try {
    return await chromium.connectOverCDP(url, { timeout: cdpUrl ? ATTACH_MS : CONSENT_MS, noDefaults: true })
  } catch (error) {
    // A hosted browser's token is in the query.
    const [address] = url.split('?')
    const message = cdpUrl
      ? `No browser answered at ${address} (${reasonOf(error)}). Start it with --remote-debugging-port and a --user-data-dir of its own.`
      : `Your browser did not let Wheelhouse in. See that remote debugging is on at ${REMOTE_DEBUGGING_PAGE}, try again, and choose Allow when the browser asks.`
    throw new WheelhouseError('unavailable', message, { cause: error })
  }
}
