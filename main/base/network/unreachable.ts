/** Why no connection was made, in words that say what to do. */

import { z } from 'zod'
import { messageOf } from '#shared/errors'
import { flawsOfVariables } from './authorities.ts'

/** The proxy is at fault, and not the server. Its message says what to do. */
export class ProxyFailure extends Error {}

/** `fetch` has the system's error as its cause, and nodemailer keeps that error's code beside its own. */
const SystemError = z.object({
  message: z.string().catch(''),
  code: z.string().catch(''),
  originalCode: z.string().catch(''),
  syscall: z.string().catch(''),
  cause: z.unknown().optional(),
})

function tracesOf(error: unknown): string {
  const { data } = SystemError.safeParse(error)
  return data ? `${data.code} ${data.originalCode} syscall:${data.syscall} ${data.message} ${tracesOf(data.cause)}` : ''
}

const REASONS: [traces: RegExp, explain: (server: string) => string][] = [
  [
    /ENOTFOUND|EAI_AGAIN|EAI_FAIL/,
    (server) => `${server} was not found. Check the spelling, and that this computer is online.`,
  ],
  [/ECONNREFUSED/, (server) => `Nothing answers at ${server}. Check the address and the port, and that it is running.`],
  [
    /CONNECT_TIMEOUT|Connection timeout|EHOSTUNREACH|ENETUNREACH|syscall:connect/,
    (server) =>
      `${server} cannot be reached. Check the address and the port, and that no firewall is in the way. If your network has a proxy, set it in the system’s settings, or in HTTPS_PROXY for the command.`,
  ],
  [/bad port/, (server) => `The port of ${server} is not one for web addresses. Check the port.`],
  [
    /CERT_ALTNAME/,
    (server) => `The certificate of ${server} is for another name. Enter the name that the certificate was made for.`,
  ],
  [
    /CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/,
    (server) =>
      `The certificate of ${server} is out of date. Check this computer’s clock, or have the certificate renewed.`,
  ],
  [
    /_CERT\b|CERT_|UNABLE_TO_|INVALID_CA/,
    (server) =>
      [
        `This computer does not trust the certificate of ${server}. If your company inspects its traffic or has an authority of its own, have that added to the system’s certificates, or name its file in SSL_CERT_FILE. Then start Wheelhouse again.`,
        ...flawsOfVariables(),
      ].join(' '),
  ],
  [
    /WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG|UNSUPPORTED_PROTOCOL|PROTOCOL_VERSION|HANDSHAKE_FAILURE|before secure TLS/,
    (server) => `No encrypted connection could be made to ${server}. Check the port, and whether it uses encryption.`,
  ],
]

/** `fetch` says only "fetch failed". What happened is at the end of its chain of causes. */
function rootOf(error: unknown): unknown {
  if (error instanceof AggregateError) return rootOf(error.errors[0])
  return error instanceof Error && error.cause !== undefined ? rootOf(error.cause) : error
}

export const rootCause = (error: unknown): string => messageOf(rootOf(error))

/** What to change, if the error means that no connection was made. Nothing has then been sent. */
export function whyUnreachable(error: unknown, server: string): string | undefined {
  if (rootOf(error) instanceof ProxyFailure) return rootCause(error)
  const traces = tracesOf(error)
  return REASONS.find(([pattern]) => pattern.test(traces))?.[1](server)
}

/** What to do after a request to `address` has got no whole answer, for whatever reason. */
export function adviceAfter(error: unknown, address: string | URL): string {
  const { host } = new URL(address)
  return (
    whyUnreachable(error, host) ??
    `The connection to ${host} broke off (${rootCause(error)}). Check the address, and that this computer is online.`
  )
}

export function proxyUnreachable({ host }: URL, error: unknown): ProxyFailure {
  const remedy =
    'Check that you are on its network, and its address in the system’s settings or in HTTPS_PROXY or HTTP_PROXY.'
  return new ProxyFailure(`The proxy at ${host} cannot be used (${rootCause(error)}). ${remedy}`)
}

export function proxyRefusal({ host, username }: URL, target: URL, status: number | undefined): ProxyFailure {
  const proxy = `The proxy at ${host}`
  // Some proxies answer a wrong password with 401.
  if (status === 407 || status === 401)
    return new ProxyFailure(
      username
        ? `${proxy} did not accept the username and password. Check both in its address.`
        : `${proxy} asks for a sign-in. Set HTTPS_PROXY to http://USERNAME:PASSWORD@${host}, or have ${target.hostname} let through without one.`,
    )
  return new ProxyFailure(
    status === 403
      ? `${proxy} does not allow ${target.host}. Ask whoever runs it to let that through.`
      : `${proxy} could not connect to ${target.host}${status ? ` (${status})` : ''}. Check the address. A server inside your network may have to be among the proxy’s exceptions, or in NO_PROXY.`,
  )
}
