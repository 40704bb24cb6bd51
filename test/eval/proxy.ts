import { randomUUID } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { Agent, request as send } from 'undici'
import { listen } from '../bench/pages.ts'
import { ChatReply, ChatRequest, sizeOf, textOf, tokensIn } from './chat.ts'

interface Exchange {
  request: ChatRequest
  reply: string
}

/** Stands before an OpenAI-compatible server, changes nothing, and keeps what was asked and answered. */
export async function startProxy(upstream: string) {
  const prefix = `/${randomUUID()}`
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 })
  const exchanges: Exchange[] = []

  async function forward(request: IncomingMessage, response: ServerResponse) {
    if (request.url !== `${prefix}/chat/completions`) return void response.writeHead(404).end()
    const hungUp = new AbortController()
    response.once('close', () => hungUp.abort())
    const body = await text(request)
    const answer = await send(`${upstream.replace(/\/+$/, '')}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: request.headers.authorization },
      body,
      dispatcher,
      signal: hungUp.signal,
    })
    const reply = await answer.body.text()
    if (answer.statusCode === 200) {
      const messages = ChatReply.parse(JSON.parse(reply)).choices.map(({ message }) => message)
      exchanges.push({ request: ChatRequest.parse(JSON.parse(body)), reply: textOf(messages) })
    }
    response.writeHead(answer.statusCode, answer.headers).end(reply)
  }

  const { origin } = await listen((request, response) => {
    forward(request, response).catch((error: unknown) => response.writeHead(502).end(String(error)))
  })
  return {
    baseUrl: origin + prefix,
    /** What has passed since the last call. */
    take: () => exchanges.splice(0),
  }
}

export const tokensOf = (exchanges: Exchange[]) => ({
  inputTokens: exchanges.reduce((sum, { request }) => sum + sizeOf(request).total, 0),
  outputTokens: exchanges.reduce((sum, { reply }) => sum + tokensIn(reply), 0),
})
