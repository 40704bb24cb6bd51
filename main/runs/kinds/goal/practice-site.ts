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
import { z } from 'zod'
import { Guard, isSameToken, LOOPBACK } from '#main/base/loopback/guard'
import { Document, type Format } from '#main/base/store/document'
import type { Host } from '#main/host'
import { refuse } from '#shared/errors'
import { isPracticeAddress, PRACTICE_PATH } from '#shared/model/tour'
import { originOf } from '#shared/text/address'

// The pages print or picture these answers: the site is for practice and guards nothing.
const USERNAME = 'guest'
const PASSWORD = 'otter-paddles-42'
const ANCHOR_PICTURE = '3'

const LARGEST_FORM_KB = 16

const Address = z.object({ token: z.string().regex(/^[\w-]{22}$/), port: z.int().min(0).max(65_535) })
type Address = z.infer<typeof Address>
const ADDRESS: Format<Address | null> = {
  version: 1,
  schema: Address.nullable(),
  initial: null,
  remedy: 'Move it away, and take the tour again.',
}

const newAddress = (): Address => ({ token: randomBytes(16).toString('base64url'), port: 0 })

/** The check is asked once in each tour, so that the routine which is made of it can run by itself. */
interface Check {
  isDue: boolean
}

function practiceSite(folder: string, base: string, check: Check): Hono {
  const file = (name: string): MiddlewareHandler => serveStatic({ path: join(folder, name) })
  const goTo = (c: Context, page: string): Response => c.redirect(`${base}/${page}`, 303)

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
    if (username !== USERNAME || password !== PASSWORD) return goTo(c, 'sign-in#wrong')
    setCookie(c, 'sign-in', 'passed', { path: base, httpOnly: true, sameSite: 'Lax' })
    return goTo(c, 'account')
  })

  site.use(async (c, next) => (getCookie(c, 'sign-in') ? next() : goTo(c, 'sign-in')))
  site.get('/check', file('check.html'))
  site.post('/check', async (c) => {
    const { picture } = await c.req.parseBody()
    if (picture !== ANCHOR_PICTURE) return goTo(c, 'check#wrong')
    check.isDue = false
    return goTo(c, 'account')
  })

  site.use(async (c, next) => (check.isDue ? goTo(c, 'check') : next()))
  site.get('/account', file('account.html'))
  site.get('/invoices', file('invoices.html'))
  site.get('/invoices/:name{LF-\\d+\\.pdf}', (c, next) => {
    const name = c.req.param('name')
    c.header('Content-Disposition', `attachment; filename="${name}"`)
    return file(join('invoices', name))(c, next)
  })
  return site
}

interface Served {
  url: string
  port: number
  check: Check
  close(): Promise<void>
}

/** Serves the tour's billing site on loopback, under a path that other programs cannot guess. */
export async function servePracticeSite(resourcesFolder: string, { token, port } = newAddress()): Promise<Served> {
  const base = PRACTICE_PATH + token
  const check = { isDue: false }
  const site = practiceSite(join(resourcesFolder, 'practice-site'), base, check)
  const answer = getRequestListener(site.fetch, { overrideGlobalObjects: false })
  const guard = new Guard()
  const server = createServer((request, response) => {
    const hasToken = isSameToken(request.url?.slice(0, base.length) ?? '', base)
    const refusal = guard.check(request, hasToken ? { name: 'tour' } : null)
    if (!refusal) return void answer(request, response)
    response.writeHead(refusal.status, { ...refusal.headers, 'content-type': 'text/plain' }).end(refusal.message)
  })
  await once(server.listen(port, LOOPBACK), 'listening')
  const given = (server.address() as AddressInfo).port
  return {
    url: `http://${LOOPBACK}:${given}${base}/welcome`,
    port: given,
    check,
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}

/** A data folder's practice site. It is served once a run needs it, and keeps its address for the routines made on it. */
export class PracticeSite {
  readonly #host: Host
  #serving: Promise<Served> | undefined

  constructor(host: Host) {
    this.#host = host
  }

  /** Resolves to its first page. */
  async openForTour(): Promise<string> {
    const { url, check } = await this.#open()
    check.isDue = true
    return url
  }

  async openFor(url: string): Promise<void> {
    if (isPracticeAddress(url) && originOf((await this.#open()).url) !== originOf(url))
      refuse('The practice site has moved since this was made. Take the tour again.')
  }

  async close(): Promise<void> {
    await this.#serving?.then(
      (served) => served.close(),
      () => {},
    )
  }

  #open(): Promise<Served> {
    return (this.#serving ??= this.#serve().catch((error: unknown) => {
      this.#serving = undefined
      throw error
    }))
  }

  async #serve(): Promise<Served> {
    const { dataFolder, resourcesFolder } = this.#host
    const kept = await Document.open(join(dataFolder, 'practice-site.json'), ADDRESS)
    const { token, port } = kept.data ?? newAddress()
    // Another program may have taken the port meanwhile.
    const served = await servePracticeSite(resourcesFolder, { token, port }).catch(() =>
      servePracticeSite(resourcesFolder, { token, port: 0 }),
    )
    try {
      await kept.update(() => ({ token, port: served.port }))
    } catch (error) {
      await served.close()
      throw error
    }
    return served
  }
}
