import type { IncomingMessage, ServerResponse } from 'node:http'
import { join } from 'node:path'
import { buildSync } from 'esbuild'
import type { Browser } from 'playwright-core'
import type { Site } from '../../../sites/site.ts'
import { listen } from '../../pages.ts'
import { type Plan, type Report, REPORT_PATH } from './plan.ts'

const SCRIPT_PATH = '/bench/witness.js'
const DONE_PATH = '/bench/done'
const WITNESS = buildSync({
  entryPoints: [join(import.meta.dirname, 'page/witness.ts')],
  bundle: true,
  globalName: 'script',
  write: false,
}).outputFiles[0]!.text

async function signedInCookie(browser: Browser, { url, username, password }: Site) {
  const page = await browser.newPage()
  await page.goto(url)
  const form = page.locator('form:has([type=password])')
  await form.locator('[type=text]').fill(username)
  await form.locator('[type=password]').fill(password)
  await form.locator('[type=password]').press('Enter')
  await form.waitFor({ state: 'detached' })
  const cookies = await page.context().cookies()
  await page.close()
  return cookies.map(({ name, value }) => `${name}=${value}`).join('; ')
}

/** Reads an app as its operator, each address once, so that every case starts from the same page. */
export async function mirror(browser: Browser, site: Site) {
  const { origin } = new URL(site.url)
  const cookie = await signedInCookie(browser, site)
  async function download(path: string) {
    const response = await fetch(origin + path, { headers: { cookie } })
    const type = response.headers.get('content-type') ?? 'text/plain'
    return { status: response.status, type, body: Buffer.from(await response.arrayBuffer()) }
  }
  const copies = new Map<string, ReturnType<typeof download>>()
  return { origin, read: (path: string) => copies.get(path) ?? copies.set(path, download(path)).get(path)! }
}

export type Mirror = Awaited<ReturnType<typeof mirror>>

/** Serves one page of an app, changed by the plan, for one visit. Nothing that is done there reaches the app. */
export async function stage(app: Mirror, path: string, plan: Plan) {
  const reports: Report[] = []

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const { method, url = '', headers } = request
    const send = (type: string, body: string | Buffer, status = 200) =>
      response.writeHead(status, { 'content-type': type }).end(body)
    if (url === REPORT_PATH) {
      reports.push(JSON.parse(decodeURIComponent(String(headers.report))) as Report)
      return response.writeHead(200, { 'cache-control': 'no-store' }).end()
    }
    if (url === SCRIPT_PATH) {
      return send('text/javascript; charset=utf-8', `(() => {${WITNESS}; script.install(${JSON.stringify(plan)})})()`)
    }
    if (headers['sec-fetch-dest'] === 'document') {
      if (method !== 'GET') return response.writeHead(303, { location: DONE_PATH }).end()
      if (url !== path) return send('text/html', '<!doctype html><title>Done</title><h1>Done</h1>')
      const { type, body } = await app.read(path)
      const html = body.toString().replaceAll(new URL(app.origin).host, headers.host!)
      return send(type, html.replace('</head>', `<script src="${SCRIPT_PATH}"></script></head>`))
    }
    if (method !== 'GET' || headers.accept === 'text/event-stream') return response.writeHead(204).end()
    const { type, body, status } = await app.read(url)
    return send(type, body, status)
  }

  const { server, origin } = await listen((request, response) => {
    answer(request, response).catch(() => response.destroy())
  })
  return { url: origin + path, reports, close: () => server.close().closeAllConnections() }
}
