import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { getRequestListener } from '@hono/node-server'
import { serveStatic } from '@hono/node-server/serve-static'
import { type Context, Hono, type MiddlewareHandler } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { getCookie, setCookie } from 'hono/cookie'
import { secureHeaders } from 'hono/secure-headers'
import { TOUR_GOAL } from '#main/agent/tour-guide'
import { Guard, isSameToken, LOOPBACK } from '#main/base/loopback/guard'
import { RunRequest } from '#shared/model/runs'
import type { Run } from '../../core/run.ts'
import { resolveRequest, type StartRun } from '../request.ts'

// The pages print or picture these answers: the site is for practice and guards nothing.
const USERNAME = 'guest'
const PASSWORD = 'otter-paddles-42'
const ANCHOR_PICTURE = '3'

const LARGEST_FORM_KB = 16

function practiceSite(folder: string, base: string): Hono {
  const file = (name: string): MiddlewareHandler => serveStatic({ path: join(folder, name) })
  const goTo = (c: Context, page: string): Response => c.redirect(`${base}/${page}`, 303)

  function pass(c: Context, gate: string, page: string): Response {
    setCookie(c, gate, 'passed', { path: base, httpOnly: true, sameSite: 'Lax' })
    return goTo(c, page)
  }

  function behind(gate: string): MiddlewareHandler {
    return async (c, next) => (getCookie(c, gate) ? next() : goTo(c, gate))
  }

  const site = new Hono().basePath(base)
  // With no referrer at all, a browser would post the site's own forms with the Origin `null`.
  site.use(secureHeaders({ referrerPolicy: 'same-origin', contentSecurityPolicy: { defaultSrc: ["'self'"] } }))
  const tooLarge = `A form may hold at most ${LARGEST_FORM_KB} KB.`
  site.use(bodyLimit({ maxSize: LARGEST_FORM_KB * 1024, onError: (c) => c.text(tooLarge, 413) }))
  site.get('/welcome', file('home.html'))
  site.get('/style.css', file('style.css'))
  site.get('/logo.svg', file('logo.svg'))
  site.get('/sign-in', file('sign-in.html'))
  site.post('/sign-in', async (c) => {
    const { username, password } = await c.req.parseBody()
    return username === USERNAME && password === PASSWORD ? pass(c, 'sign-in', 'check') : goTo(c, 'sign-in#wrong')
  })

  site.use(behind('sign-in'))
  site.get('/check', file('check.html'))
  site.post('/check', async (c) => {
    const { picture } = await c.req.parseBody()
    return picture === ANCHOR_PICTURE ? pass(c, 'check', 'account') : goTo(c, 'check#wrong')
  })

  site.use(behind('check'))
  site.get('/account', file('account.html'))
  site.get('/invoices', file('invoices.html'))
  site.get('/invoices/:name{LF-\\d+\\.pdf}', (c, next) => {
    const name = c.req.param('name')
    c.header('Content-Disposition', `attachment; filename="${name}"`)
    return file(join('invoices', name))(c, next)
  })
  return site
}

/** Serves the tour's billing site on loopback, under a path that other programs cannot guess. */
export async function servePracticeSite(resourcesFolder: string): Promise<{ url: string; close(): Promise<void> }> {
  const base = `/${randomBytes(16).toString('base64url')}`
  const site = practiceSite(join(resourcesFolder, 'practice-site'), base)
  const answer = getRequestListener(site.fetch, { overrideGlobalObjects: false })
  const guard = new Guard()
  const server = createServer((request, response) => {
    const hasToken = isSameToken(request.url?.slice(0, base.length) ?? '', base)
    const refusal = guard.check(request, hasToken ? { name: 'tour' } : null)
    if (!refusal) return void answer(request, response)
    response.writeHead(refusal.status, { ...refusal.headers, 'content-type': 'text/plain' }).end(refusal.message)
  })
  await once(server.listen(0, LOOPBACK), 'listening')
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${base}/welcome`,
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}

/** A scripted guide stands in for the agent, on a practice site that lasts as long as the run. */
export async function startTour(start: StartRun, resourcesFolder: string): Promise<Run> {
  const site = await servePracticeSite(resourcesFolder)
  try {
    const run = await start(
      resolveRequest(RunRequest.parse({ goal: TOUR_GOAL, url: site.url, decider: { kind: 'tour' } })),
    )
    void run.finished.then(() => site.close())
    return run
  } catch (error) {
    await site.close()
    throw error
  }
}
