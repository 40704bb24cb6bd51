import { app, protocol, session } from 'electron'
import { Hono } from 'hono'
import { serveStatic } from '@hono/node-server/serve-static'
import { secureHeaders } from 'hono/secure-headers'
import { RENDERER_FOLDER } from './folders.ts'

const SCHEME = 'wheelhouse'

/** `npm run dev` serves the page itself, to reload it as it changes. */
const devServer = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL

export const PAGE_URL = `${devServer ?? `${SCHEME}://app`}/`

export const isOurPage = (url: string): boolean => url.split('#')[0] === PAGE_URL

/** Electron takes this only before it is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }])
}

/** Serves the built renderer and nothing else: a `file:` page could read the whole disk. */
export function servePage(): void {
  const contentSecurityPolicy = {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'", 'data:'],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  }
  const site = new Hono().use(
    secureHeaders({ contentSecurityPolicy, originAgentCluster: false }),
    serveStatic({ root: RENDERER_FOLDER }),
  )
  protocol.handle(SCHEME, (request) => site.fetch(request))
}

/** The only permission that the page needs is for copying out of the live view. */
const isAllowed = (permission: string, url = ''): boolean =>
  permission === 'clipboard-sanitized-write' && isOurPage(url)

/** Keeps every window on our own page. The page has no links to elsewhere, so nothing is opened outside either. */
export function confinePages(): void {
  const { defaultSession } = session
  defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(isAllowed(permission, requestingUrl)),
  )
  defaultSession.setPermissionCheckHandler((_contents, permission, _origin, { requestingUrl }) =>
    isAllowed(permission, requestingUrl),
  )
  // The spell checker would fetch its dictionaries from the internet.
  defaultSession.setSpellCheckerLanguages([])

  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.on('will-navigate', (event, url) => {
      if (!isOurPage(url)) event.preventDefault()
    })
  })
}
