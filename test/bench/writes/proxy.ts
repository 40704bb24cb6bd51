import { once } from 'node:events'
import { type IncomingHttpHeaders, type IncomingMessage, request as send, type ServerResponse } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { listen } from '../pages.ts'

interface Answer {
  status: number
  headers: IncomingHttpHeaders
  body: Buffer
}

/** A request that has reached the proxy, and what can become of it. */
export interface Passage {
  method: string
  path: string
  body: string
  isPage: boolean
  forward: (body?: string) => Promise<Answer>
  /** Gets the page that sent it, in its place. */
  reloadSender: () => Promise<Answer>
  relay: (answer: Answer) => void
  answer: (status: number, html: string) => void
  drop: () => void
}

/** Stands in front of an app. It keeps the browser's connections alive, since only on those would Chromium send again. */
export async function serveProxy(app: string, sessionCookie: RegExp, handle: (passage: Passage) => Promise<void>) {
  const [sessions, expired] = [new Set<string>(), new Set<string>()]
  const assets = new Map<string, Answer>()
  const underWay = new Set<Promise<void>>()

  function noteSessions(cookies: string[]) {
    for (const cookie of cookies) if (sessionCookie.test(cookie.replace(/=.*/, ''))) sessions.add(cookie)
  }

  async function ask(method: string, path: string, given: IncomingHttpHeaders, body: Buffer): Promise<Answer> {
    const { 'accept-encoding': _encoding, connection: _connection, cookie = '', ...rest } = given
    const cookies = cookie.split('; ').filter((each) => !expired.has(each))
    const headers = { ...rest, cookie: cookies.join('; '), 'content-length': body.length }
    const [answer] = (await once(send(app + path, { method, headers, agent: false }).end(body), 'response')) as [
      IncomingMessage,
    ]
    const { connection: _closing, 'transfer-encoding': _chunks, ...kept } = answer.headers
    noteSessions((kept['set-cookie'] ?? []).map((each) => each.replace(/;.*/, '')))
    const content = await buffer(answer)
    // An app that knows its own address writes it into its pages.
    const isText = /html|json/.test(kept['content-type'] ?? '')
    return {
      status: answer.statusCode ?? 502,
      headers: kept,
      body: isText ? Buffer.from(content.toString().replaceAll(new URL(app).host, given.host ?? '')) : content,
    }
  }

  async function assetAt(path: string) {
    const { status, headers, body } = assets.get(path) ?? (await ask('GET', path, {}, Buffer.alloc(0)))
    const asset = {
      status,
      body,
      headers: { 'content-type': headers['content-type'] ?? '', 'cache-control': 'max-age=3600' },
    }
    assets.set(path, asset)
    return asset
  }

  async function take(request: IncomingMessage, response: ServerResponse) {
    const { method = 'GET', url: path = '/', headers } = request
    // It never ends, and only brings notifications.
    if (headers.accept === 'text/event-stream') return void response.writeHead(204).end()
    const body = (await buffer(request)).toString('latin1')
    const relay = (answer: Answer) =>
      void response
        .writeHead(answer.status, { ...answer.headers, 'content-length': answer.body.length })
        .end(answer.body)
    // The apps are slower to serve their files than to do all the rest.
    if (/^(script|style|image|font)$/.test(String(headers['sec-fetch-dest']))) return relay(await assetAt(path))
    await handle({
      method,
      path,
      body,
      isPage: method === 'GET' && headers['sec-fetch-dest'] === 'document',
      forward: (sent = body) => ask(method, path, headers, Buffer.from(sent, 'latin1')),
      reloadSender: () => ask('GET', headers.referer?.replace(origin, '') ?? path, headers, Buffer.alloc(0)),
      relay,
      answer: (status, html) => relay({ status, headers: { 'content-type': 'text/html' }, body: Buffer.from(html) }),
      drop: () => void request.socket.destroy(),
    })
  }

  const { server, origin } = await listen((request, response) => {
    const taken: Promise<void> = take(request, response)
      .catch(() => void request.socket.destroy())
      .finally(() => underWay.delete(taken))
    underWay.add(taken)
  })
  server.keepAliveTimeout = 120_000

  return {
    origin,
    /** From now on, the app never sees the cookies of any sign-in so far. */
    expireSessions: () => sessions.forEach((cookie) => expired.add(cookie)),
    /** Resolves once the app has had all that was on its way. */
    drained: () => Promise.all(underWay),
    close: () => server.close().closeAllConnections(),
  }
}
