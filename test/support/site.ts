import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

export type Route = string | ((request: IncomingMessage, response: ServerResponse) => unknown)

// `report` is synchronous, so reports keep their order and outlive a page that is leaving. As a GET, it is no write.
const HEAD = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script>
  const $ = (id) => document.getElementById(id)
  function report(what) {
    const request = new XMLHttpRequest()
    request.open('GET', '/report?' + new URLSearchParams({ what, once: Math.random() }), false)
    request.send()
  }
  const store = (body) => fetch('/report', { method: 'POST', body })
</script>`

/**
 * Serves pages on loopback until the test ends. A page's script can call `$(id)`, `report(text)`, and
 * `store(text)`, which reports by a write.
 * `{{origin}}` in a page is this site, and `{{other}}` is the same server as a different site.
 */
export async function serveSite(routes: Record<string, Route>) {
  const reports: string[] = []
  const server = createServer({ maxHeaderSize: 2 ** 21 }, (request, response) => void answer(request, response))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const { port } = server.address() as AddressInfo
  const origin = `http://127.0.0.1:${port}`
  const otherOrigin = `http://localhost:${port}`

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const { pathname, searchParams } = new URL(request.url!, origin)
    if (pathname === '/report') {
      reports.push(searchParams.get('what') ?? (await text(request).catch(() => '(cut off)')))
      return response.writeHead(204).end()
    }
    const route = routes[pathname]
    if (route === undefined) return response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found')
    if (typeof route === 'function') return route(request, response)
    const page = route.replaceAll('{{origin}}', origin).replaceAll('{{other}}', otherOrigin)
    return response.writeHead(200, { 'content-type': 'text/html' }).end(HEAD + page)
  }

  return { url: `${origin}/`, origin, otherOrigin, reports }
}
