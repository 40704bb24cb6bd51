import type { NodemailerError } from 'nodemailer'
import { whyUnreachable } from '#main/base/network/unreachable'
import type { EmailSettings } from '#shared/model/alerts/email'
import { SendFailure } from './channel.ts'

const SIGN_IN_REQUIRED = 530
const TOO_LARGE = 552
const USUAL_PORTS = 'Most mail servers use 587, and some 465.'

/** What to change in the settings, after a refusal that will not pass by itself. Nothing, if the message is at fault. */
function adviceFor(
  { code, command, responseCode, response = '' }: NodemailerError,
  settings: EmailSettings,
): string | undefined {
  const { host, port, from, to, password } = settings
  if (code === 'ETLS' || command === 'EHLO')
    return `${host} offers no encryption on port ${port}, so the password was not sent. Check the port. ${USUAL_PORTS}`
  if (/STARTTLS|encryption required/i.test(response))
    return `${host} takes only encrypted connections. Set the encryption to automatic.`
  if (code === 'EAUTH')
    return `${host} did not accept the username and password. Check both. Gmail, iCloud and others need an app password, which you make in that account’s security settings.`
  if (responseCode === SIGN_IN_REQUIRED && !password)
    return `${host} asks you to sign in. Enter a username and a password.`
  if (responseCode === TOO_LARGE || command === 'DATA') return undefined
  if (command === 'MAIL FROM')
    return `${host} will not send from ${from}. Enter an address that belongs to the username as the sender.`
  if (command === 'RCPT TO')
    return `${host} will not send to ${to.join(', ')}. Check the spelling, and whether it needs a username and a password.`
  return `${host} turns this computer away. Ask whoever runs it which server and port to use.`
}

export function emailFailure(thrown: unknown, settings: EmailSettings, mayHaveArrived: boolean): SendFailure {
  const error = thrown as NodemailerError
  const { host, port } = settings
  const status = error.responseCode ?? 0
  if (status >= 500) {
    const advice = adviceFor(error, settings)
    if (advice) return new SendFailure('not_taken', advice, { isLasting: true })
    return new SendFailure(
      'refused',
      `${host} refused the e-mail as too large or as spam. Ask whoever runs it to let it through.`,
    )
  }
  if (status >= 400) return new SendFailure('not_taken', `${host} takes no e-mail for now. Try again later.`)
  if (mayHaveArrived) return new SendFailure('unknown', `${host} did not confirm the e-mail. It may have arrived.`)
  return new SendFailure(
    'not_taken',
    whyUnreachable(error, `${host}:${port}`) ??
      `${host} does not answer as a mail server on port ${port}. Check the port and the encryption. ${USUAL_PORTS}`,
  )
}
