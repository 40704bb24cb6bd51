/** Pools of connections for undici, by the routes of `connect.ts`. */

import type { Socket } from 'node:net'
import { Agent, type Dispatcher } from 'undici'
import { connectTo, connectToProxy, loginAt } from './connect.ts'
import { routesTo } from './proxies.ts'
import { proxyRefusal } from './unreachable.ts'

const SILENCE_MS = 300_000

function poolsOf(connect: (server: URL) => Promise<Socket>): Agent {
  return new Agent({
    // A model may think for longer than undici would wait. Whoever asks has a time limit.
    headersTimeout: 0,
    bodyTimeout: SILENCE_MS,
    connect({ protocol, host }, done) {
      connect(new URL(`${protocol}//${host}`)).then(
        (socket) => done(null, socket),
        (error: Error) => done(error, null),
      )
    },
  })
}

const toServers = poolsOf(connectTo)
const toProxies = poolsOf(connectToProxy)

/** Plain HTTP is handed to a proxy as it is, since most of them open tunnels only to port 443. */
async function dispatch(options: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandlers): Promise<unknown> {
  const target = new URL(String(options.origin))
  const [proxy] = target.protocol === 'http:' ? await routesTo(target) : (['direct'] as const)
  if (proxy === 'direct' || !proxy.protocol.startsWith('http')) return toServers.dispatch(options, handler)

  // `fetch` would turn this status into an error that says nothing.
  const onHeaders = handler.onHeaders?.bind(handler)
  handler.onHeaders = (status, ...rest) => {
    if (status === 407) throw proxyRefusal(proxy, target, status)
    return onHeaders?.(status, ...rest) ?? true
  }
  const headers = { ...(options.headers as Record<string, string>), host: target.host, ...loginAt(proxy) }
  return toProxies.dispatch({ ...options, origin: proxy.origin, path: target.origin + options.path, headers }, handler)
}

export const dispatcher: Dispatcher = toServers.compose(() => (options, handler) => {
  dispatch(options, handler).catch((error: Error) => handler.onError?.(error))
  return true
})

export { fetch } from 'undici'
