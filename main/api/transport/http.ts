/** What the engine's routes and the fleet's have in common. */

import type { Context, MiddlewareHandler } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import type { ClientErrorStatusCode } from 'hono/utils/http-status'
import { MB } from '#main/base/loopback/sockets'
import { excessOfJson } from '#shared/commands/json-limits'
import { type ErrorKind, WheelhouseError } from '#shared/errors'
import { refusalOfSize } from './limits.ts'

export const STATUS_OF = { usage: 400, unavailable: 503, failed: 500 } as const satisfies Record<ErrorKind, number>

export function refuse(c: Context, status: ClientErrorStatusCode, error: string, headers = {}): Response {
  return c.json({ error, errorKind: 'usage' }, status, headers)
}

export function withinSize(megabytes: number): MiddlewareHandler {
  const limit = bodyLimit({ maxSize: megabytes * MB, onError: (c) => refuse(c, 413, refusalOfSize(megabytes)) })
  return async (c, next) => {
    if (Number(c.req.header('content-length')) <= megabytes * MB) return next()
    // `bodyLimit` copies a request of unknown length, which fails for the stand-in that Hono's Node adapter makes.
    const { url, method, headers, body, signal } = c.req.raw
    const streamed = { method, headers, body, signal, duplex: 'half' }
    c.req.raw = new Request(url, streamed)
    return limit(c, next)
  }
}

export function bearerOf(c: Context): string {
  return /^Bearer +(.+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? ''
}

export async function inputOf(c: Context): Promise<unknown> {
  const body = await c.req.text()
  const excess = excessOfJson(body)
  if (excess) throw new WheelhouseError('usage', excess)
  try {
    return body === '' ? {} : JSON.parse(body)
  } catch {
    throw new WheelhouseError('usage', 'The body is not JSON.')
  }
}
