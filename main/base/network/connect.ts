/** Every connection that Wheelhouse makes to another computer is opened here, whatever it then speaks. */

import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import { connect as connectTcp, isIP, type Socket } from 'node:net'
import { connect as connectTls } from 'node:tls'
import { decoded } from '#shared/text/address'
import { trustedAuthorities } from './authorities.ts'
import { hostOf, portOf, type Route, routesTo } from './proxies.ts'
import { proxyRefusal, proxyUnreachable } from './unreachable.ts'

const PATIENCE_MS = 10_000
const KEEP_ALIVE_MS = 60_000

/** One step in setting up `socket`, which is closed if that fails or takes too long. */
async function settingUp<Result>(socket: Socket, step: Promise<Result>): Promise<Result> {
  // An error between two steps shows in the next, and must not end the process.
  socket.on('error', () => {})
  const timer = setTimeout(() => socket.destroy(new Error('Connection timeout')), PATIENCE_MS)
  try {
    return await step
  } catch (error) {
    socket.destroy()
    throw error
  } finally {
    clearTimeout(timer)
  }
}

async function dial(server: URL): Promise<Socket> {
  const options = { noDelay: true, keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS }
  const socket = connectTcp({ host: hostOf(server), port: portOf(server), ...options })
  await settingUp(socket, once(socket, 'connect'))
  return socket
}

async function encryptedIfHttps(socket: Socket, server: URL): Promise<Socket> {
  if (server.protocol !== 'https:') return socket
  const host = hostOf(server)
  const servername = isIP(host) ? undefined : host
  const secure = connectTls({
    socket,
    host,
    servername,
    secureContext: trustedAuthorities(),
    ALPNProtocols: ['http/1.1'],
  })
  await settingUp(secure, once(secure, 'secureConnect'))
  return secure
}

export async function connectToProxy(proxy: URL): Promise<Socket> {
  try {
    return await encryptedIfHttps(await dial(proxy), proxy)
  } catch (error) {
    throw proxyUnreachable(proxy, error)
  }
}

export function loginAt({ username, password }: URL): Record<string, string> {
  const login = Buffer.from(`${decoded(username)}:${decoded(password)}`).toString('base64')
  return username ? { 'proxy-authorization': `Basic ${login}` } : {}
}

async function tunnelOverHttp(socket: Socket, proxy: URL, target: URL): Promise<void> {
  const path = `${target.hostname}:${portOf(target)}`
  const headers = { host: path, connection: 'keep-alive', ...loginAt(proxy) }
  const asking = request({ createConnection: () => socket, method: 'CONNECT', path, headers }).end()
  const [{ statusCode }, , early] = (await once(asking, 'connect').catch((error: unknown) => {
    throw proxyUnreachable(proxy, error)
  })) as [IncomingMessage, Socket, Buffer]
  if (statusCode !== 200) throw proxyRefusal(proxy, target, statusCode)
  // A mail server speaks first, and its greeting may have come with the proxy's answer.
  if (early.length > 0) socket.unshift(early)
}

async function tunnelOverSocks(socket: Socket, proxy: URL, target: URL): Promise<void> {
  const { SocksClient } = await import('socks')
  const login = { userId: decoded(proxy.username), password: decoded(proxy.password) }
  await SocksClient.createConnection({
    command: 'connect',
    existing_socket: socket,
    proxy: { host: hostOf(proxy), port: portOf(proxy), type: proxy.protocol.includes('4') ? 4 : 5, ...login },
    destination: { host: hostOf(target), port: portOf(target) },
  }).catch((error: unknown) => {
    throw proxyRefusal(proxy, target, /authentication/i.test(String(error)) ? 407 : undefined)
  })
}

async function connectBy(route: Route, target: URL): Promise<Socket> {
  if (route === 'direct') return dial(target)
  const socket = await connectToProxy(route)
  const tunnel = route.protocol.startsWith('socks') ? tunnelOverSocks : tunnelOverHttp
  await settingUp(socket, tunnel(socket, route, target))
  return socket
}

/** By the first route that works, and encrypted for `https:`. When none works, it fails as the first did. */
export async function connectTo(target: URL, { orDirectly = false } = {}): Promise<Socket> {
  const failures: unknown[] = []
  for (const route of new Set<Route>([...(await routesTo(target)), ...(orDirectly ? (['direct'] as const) : [])])) {
    const socket = await connectBy(route, target).catch((error: unknown) => void failures.push(error))
    if (socket) return encryptedIfHttps(socket, target)
  }
  throw failures[0]
}
