/**
 * The DevTools commands that an automation client may send. Any other is refused, so one that a newer browser adds is
 * too. All runs share the browser, and a command belongs here only if it cannot reach beyond the context of its own.
 */

const setOf = (byDomain: Record<string, string>): Set<string> =>
  new Set(Object.entries(byDomain).flatMap(([domain, names]) => names.split(/\s+/).map((name) => `${domain}.${name}`)))

/** All their commands stay within the page or the worker that gets them. */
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

/** Sent to a page, they reach all of its context. */
const OF_PAGES_CONTEXT = setOf({
  Network: 'clearBrowserCache clearBrowserCookies deleteCookies getAllCookies getCookies setCookie setCookies',
  Storage: 'clearDataForOrigin',
})

/** They mean the browser's default context unless they name another. */
const OF_NAMED_CONTEXT = setOf({
  Browser: 'grantPermissions resetPermissions',
  Storage: 'clearCookies getCookies setCookies',
  Target: 'createTarget',
})

/** They reach what they name by its id, and tell of targets, so both are checked. */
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

/** Clients send these as they connect, and get this answer from us. Downloads stay ours to save. */
export const OWN_ANSWERS = new Map<string, Record<string, unknown>>([
  ['Browser.setDownloadBehavior', {}],
  ['Page.setDownloadBehavior', {}],
  ['Target.getBrowserContexts', { browserContextIds: [] }],
])

/** The clipboard, the screen, the camera and the like are the whole computer's. */
export const PERMISSIONS = ['backgroundSync', 'geolocation', 'notifications', 'paymentHandler', 'storageAccess']
