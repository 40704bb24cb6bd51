import { z } from 'zod'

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
    /ENOTFOUND|EAI_AGAIN|EAI_FAIL|EDNS/,
    (server) => `${server} was not found. Check the spelling, and that this computer is online.`,
  ],
  [/ECONNREFUSED/, (server) => `Nothing answers at ${server}. Check the address and the port, and that it is running.`],
  [
    /CONNECT_TIMEOUT|Connection timeout|EHOSTUNREACH|ENETUNREACH|syscall:connect/,
    (server) => `${server} cannot be reached. Check the address and the port, and that no firewall is in the way.`,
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
      `This computer does not trust the certificate of ${server}. Ask whoever runs it for a trusted one, or name your company’s certificate file in NODE_EXTRA_CA_CERTS.`,
  ],
  [
    /WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG|UNSUPPORTED_PROTOCOL|PROTOCOL_VERSION|HANDSHAKE_FAILURE|before secure TLS/,
    (server) => `No encrypted connection could be made to ${server}. Check the port, and whether it uses encryption.`,
  ],
]

/** What to change, if the error means that no connection was made. Nothing has then been sent. */
export function whyUnreachable(error: unknown, server: string): string | undefined {
  const traces = tracesOf(error)
  return REASONS.find(([pattern]) => pattern.test(traces))?.[1](server)
}
