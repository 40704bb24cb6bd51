import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono'
import { setTimeout as delay } from 'node:timers/promises'

/** Python's manual, as Debian's python3.11-doc installs it. */
const DOCS = process.env.BENCH_DOCS ?? '/usr/share/doc/python3.11/html'
export const REQUEST_MS = 300

export interface BenchPage {
  name: string
  path: string
  /** The name of the control to click. */
  target: string
  /** The measure is against ourselves, and the peers would take many seconds a step. */
  oursAlone?: true
  /** What the observation must hold after this many clicks. */
  proof?: (clicks: number) => string
}

const COUNT = `this.textContent = this.textContent.split(' #')[0] + ' #' + (window.clicks = (window.clicks ?? 0) + 1)`
const counted = (name: string, path: string, target: string): BenchPage => ({
  name,
  path,
  target,
  proof: (clicks) => `${target} #${clicks}"`,
})

export const PAGES: BenchPage[] = [
  counted('small', '/login', 'Sign in'),
  { name: 'request', path: '/request', target: 'Load', proof: (clicks) => `Answer ${clicks} is here` },
  counted('table', '/table/2000', 'Edit 1000'),
  { ...counted('long table', '/table/20000', 'Edit 10000'), oursAlone: true },
  // The same, but the button's new text does not make the browser lay the whole table out again.
  { ...counted('still table', '/table/2000?still', 'Edit 1000'), oursAlone: true },
  { ...counted('long still table', '/table/20000?still', 'Edit 10000'), oursAlone: true },
  ...(existsSync(DOCS) ? [{ name: 'docs', path: '/library/stdtypes.html', target: 'Truth Value Testing' }] : []),
]

const page = (body: string) => `<!doctype html><meta charset=utf-8><title>Bench</title><h1>Bench</h1>${body}`

export async function listen(listener: Parameters<typeof createServer>[1]) {
  const server = createServer(listener)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  server.unref()
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }
}

export async function servePages() {
  const app = new Hono()
    .get('/login', (c) =>
      c.html(
        page(`<form onsubmit="return false"><label>Email <input type=email></label> <label>Password <input type=password></label>
        <label><input type=checkbox> Remember me</label> <button onclick="${COUNT}">Sign in</button></form><a href=/reset>Forgot password?</a>`),
      ),
    )
    .get('/request', (c) =>
      c.html(
        page(
          `<button onclick="${COUNT}; out.textContent = 'Waiting'; fetch('/slow/' + clicks).then((r) => r.text()).then((text) => (out.textContent = text))">Load</button><p id=out role=status>Idle</p>`,
        ),
      ),
    )
    .get('/slow/:count', async (c) => c.text(await delay(REQUEST_MS, `Answer ${c.req.param('count')} is here`)))
    .get('/table/:rows', (c) => {
      const count = Number(c.req.param('rows'))
      const style = c.req.query('still') === undefined ? '' : 'contain: strict; width: 130px; height: 22px'
      const rows = Array.from({ length: count }, (_, index) => index + 1).map(
        (row) =>
          `<tr><td>${row}<td><a href=/item/${row}>Item ${row}</a><td><button${row === count / 2 ? ` style="${style}" onclick="${COUNT}"` : ''}>Edit ${row}</button>`,
      )
      return c.html(page(`<table><tr><th>ID<th>Name<th>Action${rows.join('')}</table>`))
    })
    .get('/keys', (c) => c.html(page(`<p id=out></p><script>onkeydown = () => void out.append('x')</script>`)))
    .get('/motion', (c) =>
      c.html(
        page(
          `<p id=out></p><script>(function tick(t) { out.textContent = t; requestAnimationFrame(tick) })()</script>`,
        ),
      ),
    )
  if (existsSync(DOCS)) app.use(serveStatic({ root: DOCS }))
  const answer = getRequestListener(app.fetch)
  return (await listen((request, response) => void answer(request, response))).origin
}
