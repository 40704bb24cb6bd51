/** Which way a connection takes: by the proxy variables as curl reads them, or else by the system's settings. */

import { BlockList, isIP } from 'node:net'
import { decoded } from '#shared/text/address'
import { ProxyFailure } from './unreachable.ts'

export type Route = URL | 'direct'

/** Answers as a PAC file does: `PROXY a:3128; SOCKS5 b:1080; DIRECT`. */
type SystemProxies = (url: string) => Promise<string>

const PAC_SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS: 'socks4', SOCKS5: 'socks5' }
const THIS_COMPUTER = ['localhost', '127.0.0.0/8', '::1']

let systemProxies: SystemProxies | undefined

/** For the whole process. Only Electron can read the system's settings. */
export function followSystemProxies(resolve: SystemProxies): void {
  systemProxies = resolve
}

export const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, '')

export function portOf({ port, protocol }: URL): number {
  if (port) return Number(port)
  if (protocol.startsWith('socks')) return 1080
  return protocol === 'https:' ? 443 : 80
}

function variable(...names: string[]): { name: string; value: string } | undefined {
  return names
    .flatMap((name) => [name.toLowerCase(), name])
    .map((name) => ({ name, value: process.env[name]?.trim() ?? '' }))
    .find(({ value }) => value)
}

const exemptHosts = (): string[] => variable('NO_PROXY')?.value.split(/[\s,]+/) ?? []

/** Playwright reads the variables itself, and would look for a browser on this computer through the proxy. */
export function exemptThisComputer(): void {
  if (!variable('HTTP_PROXY', 'ALL_PROXY')) return
  const exempt = new Set([...exemptHosts(), 'localhost', '127.0.0.1', '[::1]'])
  process.env.no_proxy = [...exempt].join()
}

function isInRange(address: string, range: string): boolean {
  const [network = '', bits] = range.split('/')
  const [family, allBits] = isIP(address) === 6 ? (['ipv6', 128] as const) : (['ipv4', 32] as const)
  const prefix = Number(bits ?? allBits)
  if (isIP(network) !== isIP(address) || !Number.isInteger(prefix) || prefix < 0 || prefix > allBits) return false
  const subnet = new BlockList()
  subnet.addSubnet(network, prefix, family)
  return subnet.check(address, family)
}

/** `entry` is `*`, a domain with all that is under it, an address or a range. A domain or an address may have a port. */
function covers(entry: string, target: URL): boolean {
  if (entry === '*') return true
  const [, name = entry, port] = /^(\[.*\]|[^:]*)(?::(\d+))?$/.exec(entry) ?? []
  if (port && Number(port) !== portOf(target)) return false
  const host = hostOf(target)
  if (isIP(host)) return isInRange(host, name.replace(/^\[|\]$/g, ''))
  return `.${host}`.toLowerCase().endsWith(`.${name.replace(/^\*?\./, '')}`.toLowerCase())
}

function addressIn(value: string): URL | undefined {
  const address = value.includes('://') ? value : `http://${value}`
  return URL.canParse(address) && /^(https?|socks(4a?|5h?)?):/i.test(address) ? new URL(address) : undefined
}

function proxyIn({ name, value }: { name: string; value: string }): URL {
  const proxy = addressIn(value)
  if (proxy) return proxy
  // The value may hold a password.
  throw new ProxyFailure(`${name} is not the address of a proxy. Write it as http://proxy.example.com:3128.`)
}

/** The username and password that the variables hold for the proxy at `origin`. Chromium leaves them out. */
export function loginForProxy(origin: string): { username: string; password: string } | undefined {
  const proxy = ['HTTPS_PROXY', 'HTTP_PROXY', 'ALL_PROXY']
    .map((name) => addressIn(variable(name)?.value ?? ''))
    .find((each) => each?.username && each.origin === origin)
  return proxy && { username: decoded(proxy.username), password: decoded(proxy.password) }
}

function routesIn(pacAnswer: string): Route[] {
  return pacAnswer.split(';').flatMap((entry): Route[] => {
    const [kind = '', server] = entry.trim().split(/\s+/)
    if (kind === 'DIRECT') return ['direct']
    return PAC_SCHEMES[kind] ? [new URL(`${PAC_SCHEMES[kind]}://${server}`)] : []
  })
}

/** The routes to try, in order. What is not plain HTTP goes as HTTPS does. */
export async function routesTo(target: URL): Promise<[Route, ...Route[]]> {
  if ([...THIS_COMPUTER, ...exemptHosts()].some((entry) => entry && covers(entry, target))) return ['direct']
  const scheme = target.protocol === 'http:' ? 'http' : 'https'
  const named = variable(`${scheme.toUpperCase()}_PROXY`, 'ALL_PROXY')
  if (named) return [proxyIn(named)]
  const [first = 'direct', ...others] = routesIn((await systemProxies?.(`${scheme}://${target.host}/`)) ?? '')
  return [first, ...others]
}
