import { randomUUID } from 'node:crypto'
import type { ServerResponse } from 'node:http'
import { createMcpHandler } from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { Client } from '#shared/commands/client'
import { explainIssues, WheelhouseError } from '#shared/errors'
import { ClientInfo, createMcpServer, ToolSet } from './server.ts'

const SESSION_HEADER = 'mcp-session-id'

const RequestId = z.union([z.string(), z.number()])
const Initialize = z.object({ method: z.literal('initialize'), params: z.object({ clientInfo: ClientInfo }) })
const ToolCall = z.object({ method: z.literal('tools/call'), id: RequestId })
const Cancellation = z.object({
  method: z.literal('notifications/cancelled'),
  params: z.object({ requestId: RequestId }),
})

/** `body` is the request's JSON, which has been read already. */
export type McpEndpoint = (request: Request, body: unknown, outgoing: ServerResponse) => Promise<Response>

function toolSetOf(request: Request | undefined): ToolSet {
  const { data, error } = ToolSet.safeParse((request && new URL(request.url).searchParams.get('tools')) ?? 'default')
  if (error) throw new WheelhouseError('usage', explainIssues(error))
  return data
}

function clientNameOf(request: Request | undefined): string | undefined {
  const [, encoded = ''] = request?.headers.get(SESSION_HEADER)?.split('.') ?? []
  return ClientInfo.safeParse({ name: Buffer.from(encoded, 'base64url').toString() }).data?.name
}

/**
 * Serves both revisions, a request at a time. A client of the 2025 revision says its name only once, and cancels by a
 * second request. Its session id therefore carries the name, and so needs no memory and outlasts the engine.
 */
export function mcpEndpoint(connect: () => Client): McpEndpoint {
  let client = connect()
  // The engine hangs up on a connection that breaks its limits, and the next call must not pay for that.
  const connected = (): Client => (client.isClosed ? (client = connect()) : client)
  const underWay = new Map<string, AbortController>()
  const handler = createMcpHandler(({ requestInfo }) =>
    createMcpServer({
      tools: toolSetOf(requestInfo),
      withClient: (work) => work(connected()),
      endsWithClient: false,
      clientName: clientNameOf(requestInfo),
    }),
  )

  function trackCancellation(session: string, body: unknown, exchange: AbortController): void {
    const keyOf = (id: string | number): string => JSON.stringify([session, id])
    const { data: cancellation } = Cancellation.safeParse(body)
    if (cancellation) underWay.get(keyOf(cancellation.params.requestId))?.abort()
    const { data: call } = ToolCall.safeParse(body)
    if (!call) return
    underWay.set(keyOf(call.id), exchange)
    exchange.signal.addEventListener('abort', () => underWay.delete(keyOf(call.id)))
  }

  return async ({ url, method, headers }, parsedBody, outgoing) => {
    const exchange = new AbortController()
    const request = new Request(url, { method, headers, signal: exchange.signal })
    // Here a mistake in the address is a 400 that names it. In the handler it would be a bare 500.
    toolSetOf(request)
    outgoing.once('close', () => exchange.abort())
    const session = headers.get(SESSION_HEADER)
    if (session) trackCancellation(session, parsedBody, exchange)

    const response = await handler.fetch(request, { parsedBody })
    const name = Initialize.safeParse(parsedBody).data?.params.clientInfo.name
    if (name) response.headers.set(SESSION_HEADER, `${randomUUID()}.${Buffer.from(name).toString('base64url')}`)
    return response
  }
}
