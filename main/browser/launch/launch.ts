import type { Browser } from 'playwright-core'
import { messageOf, WheelhouseError } from '#shared/errors'
import { reasonOf } from '../errors.ts'
import { findBrowser } from './find-browser.ts'

const ATTACH_MS = 15_000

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

function explainLaunch(path: string, error: unknown): string {
  const log = messageOf(error)
  if (/XServer|\$DISPLAY|platform failed to initialize/i.test(log))
    return 'A real window needs a desktop, and this machine has no display.'
  if (/sandbox(ing)? failed|No usable sandbox/i.test(log)) {
    return `${path} could not start its sandbox. Install Google Chrome, or your system's own Chromium package, which set that up.`
  }
  return `${path} would not start: ${reasonOf(error)}`
}

export async function launchBrowser({ visible }: { visible: boolean }): Promise<Browser> {
  const [executablePath, { chromium }] = await Promise.all([findBrowser(), import('playwright-core')])
  try {
    return await chromium.launch({
      executablePath,
      headless: !visible,
      args: [`--disable-features=${[...DISABLED_BY_PLAYWRIGHT, ...ADDRESS_BAR_POPUPS].join(',')}`],
      // Chromium refuses to run its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      // The person needs scrollbars to see and to drag.
      ignoreDefaultArgs: ['--hide-scrollbars'],
      // The engine shuts down in its own order. If it is killed, the browser exits when their pipe closes.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    })
  } catch (error) {
    throw new WheelhouseError('unavailable', explainLaunch(executablePath, error), { cause: error })
  }
}

export async function attachToBrowser(cdpUrl: string): Promise<Browser> {
  const { chromium } = await import('playwright-core')
  try {
    return await chromium.connectOverCDP(cdpUrl, { timeout: ATTACH_MS, noDefaults: true })
  } catch (error) {
    const hint = 'Start it with --remote-debugging-port and a --user-data-dir of its own.'
    // A hosted browser's token is in the query.
    const [address] = cdpUrl.split('?')
    throw new WheelhouseError('unavailable', `No browser answered at ${address} (${reasonOf(error)}). ${hint}`, {
      cause: error,
    })
  }
}
