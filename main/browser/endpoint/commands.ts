/**
 * The DevTools commands that an automation client may send. Any other is refused, so one that a newer browser adds is
 * too. All runs share the browser, and a command belongs here only if it cannot reach beyond the context of its own.
 */

const setOf = (byDomain: Record<string, string>): Set<string> =>
  new Set(Object.entries(byDomain).flatMap(([domain, names]) => names.split(/\s+/).map((name) => `${domain}.${name}`)))

/** Every command of these domains affects only the page or worker that receives it. */
const PAGE_DOMAINS = new Set(
  'Accessibility Audits CSS Console DOMSnapshot Debugger Fetch Inspector Log Performance Profiler Runtime'.split(' '),
)

const OF_PAGE = setOf({
  DOM: `enable disable describeNode focus getAttributes getBoxModel getContentQuads getDocument getFrameOwner
    getNodeForLocation getOuterHTML querySelector querySelectorAll requestChildNodes requestNode resolveNode
    scrollIntoViewIfNeeded setFileInputFiles`,
  Emulation: `clearDeviceMetricsOverride clearGeolocationOverride setCPUThrottlingRate setDefaultBackgroundColorOverride
    setDeviceMetricsOverride setEmulatedMedia setFocusEmulationEnabled setGeolocationOverride setLocaleOverride
    setScriptExecutionDisabled setScrollbarsHidden setTimezoneOverride setTouchEmulationEnabled setUserAgentOverride`,
  HeapProfiler: 'collectGarbage',
  IO: 'close read',
  Input: `cancelDragging dispatchDragEvent dispatchKeyEvent dispatchMouseEvent dispatchTouchEvent imeSetComposition
    insertText setInterceptDrags`,
  Network: `enable disable emulateNetworkConditions emulateNetworkConditionsByRule getRequestPostData getResponseBody
    loadNetworkResource overrideNetworkState setBlockedURLs setBypassServiceWorker setCacheDisabled setExtraHTTPHeaders
    setUserAgentOverride`,
  Page: `enable disable addScriptToEvaluateOnNewDocument bringToFront captureScreenshot captureSnapshot close crash
    createIsolatedWorld getFrameTree getLayoutMetrics getNavigationHistory getResourceTree handleJavaScriptDialog navigate
    navigateToHistoryEntry printToPDF reload removeScriptToEvaluateOnNewDocument screencastFrameAck setBypassCSP
    setDocumentContent setFontFamilies setInterceptFileChooserDialog setLifecycleEventsEnabled startScreencast stopLoading
    stopScreencast`,
})

/** These commands are sent to a page, but affect its whole browser context. */
const OF_PAGES_CONTEXT = setOf({
  Network: 'clearBrowserCache clearBrowserCookies deleteCookies getAllCookies getCookies setCookie setCookies',
  Storage: 'clearDataForOrigin',
})

/** These commands apply to the browser's default context unless they name another. */
const OF_NAMED_CONTEXT = setOf({
  Browser: 'grantPermissions resetPermissions',
  Storage: 'clearCookies getCookies setCookies',
  Target: 'createTarget',
})

/** These commands act on a target named by its id, and their replies list targets. Both are checked. */
const OF_NAMED_TARGET = setOf({
  Browser: 'getVersion getWindowBounds getWindowForTarget setWindowBounds',
  Target: `activateTarget attachToBrowserTarget attachToTarget closeTarget detachFromTarget getTargetInfo getTargets
    setAutoAttach setDiscoverTargets`,
})

export type Reach = 'page' | 'pages_context' | 'named_context' | 'named_target'

/** Undefined for a command that is not allowed. */
export function reachOf(method: string): Reach | undefined {
  if (OF_PAGE.has(method) || PAGE_DOMAINS.has(method.split('.', 1)[0] ?? '')) return 'page'
  if (OF_PAGES_CONTEXT.has(method)) return 'pages_context'
  if (OF_NAMED_CONTEXT.has(method)) return 'named_context'
  return OF_NAMED_TARGET.has(method) ? 'named_target' : undefined
}

/** Clients send these commands on connecting. We answer them ourselves, so that we stay in charge of downloads. */
export const OWN_ANSWERS = new Map<string, Record<string, unknown>>([
  ['Browser.setDownloadBehavior', {}],
  ['Page.setDownloadBehavior', {}],
  ['Target.getBrowserContexts', { browserContextIds: [] }],
])

/** The permissions that a client may grant. Others, such as the clipboard or the camera, affect the whole computer. */
export const PERMISSIONS = ['backgroundSync', 'geolocation', 'notifications', 'paymentHandler', 'storageAccess']
