import type { IncomingMessage, ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { WebSocketServer } from 'ws'
import { type Route, serveSite } from '#test/support/site'

export const click = (selector = 'button') => ({ type: 'click', selector })
export const type = (text: string, selector = 'input') => ({ type: 'type', selector, text })

export const FORM = '<form method=post action=/save><label>Name <input name=name></label><button>Save</button></form>'

export type Answer = (response: ServerResponse, body: string, request: IncomingMessage) => unknown

export const page =
  (html: string, status = 200): Answer =>
  (response) =>
    response.writeHead(status, { 'content-type': 'text/html' }).end(`<!doctype html><meta charset=utf-8>${html}`)
export const json =
  (value: unknown, status = 200): Answer =>
  (response) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value))
export const redirect =
  (location: string): Answer =>
  (response) =>
    response.writeHead(303, { location }).end()

/** A site whose `/save` notes all that reaches it, and answers as `answer` says at that moment. */
export async function serveShop(home: string, routes: Record<string, Route> = {}) {
  const pages: Record<string, Route> = { '/': home, '/done': '<h1>Thank you</h1>', ...routes }
  const shop = {
    received: [] as string[],
    answer: ((response, body, request) =>
      (request.headers['sec-fetch-mode'] === 'navigate' ? redirect('/done') : json({ id: 1 }))(
        response,
        body,
        request,
      )) as Answer,
    pages,
  }
  pages['/save'] = async (request, response) => {
    const body = await text(request)
    shop.received.push(body || request.url!)
    shop.answer(response, body, request)
  }
  return Object.assign(shop, await serveSite(pages))
}

/** A socket that notes each message but a ping, and gives the reply that `reply` has, after any `preface`. */
export async function serveSocket(
  reply: (message: string) => unknown = () => ({ ok: true }),
  { preface }: { preface?: object } = {},
) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 })
  await new Promise((resolve) => server.once('listening', resolve))
  onTestFinished(() => server.close())
  const socket = {
    url: `ws://127.0.0.1:${(server.address() as { port: number }).port}`,
    received: [] as string[],
    pings: 0,
  }
  server.on('connection', (client) =>
    client.on('message', (data: Buffer) => {
      if (data.toString() === 'tick') socket.pings++
      else socket.received.push(data.toString())
      if (preface) client.send(JSON.stringify(preface))
      const answer = reply(data.toString())
      if (answer === null) client.terminate()
      else client.send(JSON.stringify(answer))
    }),
  )
  return socket
}
