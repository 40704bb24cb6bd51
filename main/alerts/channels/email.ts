import { readFile, stat } from 'node:fs/promises'
import { isIPv6 } from 'node:net'
import { Readable } from 'node:stream'
import { domainToASCII } from 'node:url'
import type { Attachment, SMTPTransportOptions } from 'nodemailer'
import { isLoopback } from '#main/base/loopback/guard'
import { trustedAuthorities } from '#main/base/network/authorities'
import { connectTo } from '#main/base/network/connect'
import type { Alert, AlertFile } from '#shared/model/alerts'
import { type EmailSettings, MOST_ATTACHED_MB } from '#shared/model/alerts/email'
import { type Channel, type OpenDestination, SendFailure } from './channel.ts'
import { emailFailure } from './email-failure.ts'
import { GAP, inertText, oneLine } from './inert-text.ts'

const TLS_PORT = 465
const GREETING_MS = 10_000
const LONGEST_SUBJECT = 200
const LONGEST_TEXT = 20_000

/** A mail program decodes `=?utf-8?B?…?=` in a header, which could hide anything. */
const escape = (text: string): string => text.replaceAll('=?', `=${GAP}?`)

function transportOptions({ host, port, encryption, username, password, from }: EmailSettings): SMTPTransportOptions {
  return {
    host,
    port,
    secure: encryption === 'tls' || (encryption === 'auto' && port === TLS_PORT),
    ignoreTLS: encryption === 'none',
    // It overrules `ignoreTLS`.
    requireTLS: Boolean(password) && !isLoopback(host) && host !== '::1',
    auth: password ? { user: username || from, pass: password } : undefined,
    tls: { secureContext: trustedAuthorities() },
    greetingTimeout: GREETING_MS,
    getSocket(_options, done) {
      // Many proxies are only for the web, and mail programs pass them by.
      connectTo(new URL(`smtp://${isIPv6(host) ? `[${host}]` : domainToASCII(host)}:${port}`), {
        orDirectly: true,
      }).then(
        (connection) => done(null, { connection }),
        (error: Error) => done(error),
      )
    },
  }
}

/** As many of the files as fit, and the names of the others. */
async function attach(files: AlertFile[], bytes: number): Promise<{ attachments: Attachment[]; leftOut: string[] }> {
  const attachments: Attachment[] = []
  const leftOut: string[] = []
  let room = bytes
  for (const { name, path } of files) {
    const content = await stat(path)
      .then(({ size }) => (size <= room ? readFile(path) : undefined))
      .catch(() => undefined)
    if (content) attachments.push({ filename: escape(oneLine(name)), content, contentDisposition: 'attachment' })
    else leftOut.push(name)
    room -= content?.length ?? 0
  }
  return { attachments, leftOut }
}

async function sendMail(
  destination: OpenDestination<EmailSettings>,
  alert: Alert,
  attachedBytes: number,
  signal: AbortSignal,
): Promise<void> {
  const { attachments, leftOut } = await attach(destination.attachesResults ? alert.files : [], attachedBytes)
  const remark = leftOut.length > 0 ? `Too large to attach, or gone: ${leftOut.join(', ')}. Look in Wheelhouse.` : ''
  const { createTransport } = await import('nodemailer')
  const transport = createTransport(transportOptions(destination))

  // The message is read only once the server asks for it, and cannot have arrived before its end was read.
  let mayHaveArrived = false
  transport.use('stream', ({ message }, next) => {
    message.processFunc((whole) => Readable.from(whole).once('end', () => (mayHaveArrived = true)))
    next()
  })

  const { rejected } = await transport
    .sendMail({
      from: { name: 'Wheelhouse', address: destination.from },
      to: destination.to,
      subject: inertText(oneLine(alert.title), LONGEST_SUBJECT, { escape }),
      text: inertText([alert.title, alert.text, remark].filter(Boolean).join('\n\n'), LONGEST_TEXT),
      attachments,
      messageId: `<${alert.id}.${destination.id}@${destination.from.split('@')[1]}>`,
      date: new Date(alert.at),
      // So that no out-of-office reply comes back.
      headers: { 'Auto-Submitted': 'auto-generated', 'X-Auto-Response-Suppress': 'All' },
      signal,
    })
    .catch((error: unknown) => {
      throw emailFailure(error, destination, mayHaveArrived)
    })
  if (rejected.length > 0)
    throw new SendFailure(
      'unknown',
      `The mail server would not send to ${rejected.join(', ')}. Check the spelling. The others got the e-mail.`,
    )
}

export const emailChannel: Channel<EmailSettings> = {
  async send(destination, alert, signal) {
    try {
      await sendMail(destination, alert, MOST_ATTACHED_MB * 2 ** 20, signal)
    } catch (error) {
      const isRefused = error instanceof SendFailure && error.outcome === 'refused'
      if (!isRefused || !destination.attachesResults || alert.files.length === 0) throw error
      // A server that will not take the files may still take the news.
      await sendMail(destination, alert, 0, signal)
    }
  },
}
