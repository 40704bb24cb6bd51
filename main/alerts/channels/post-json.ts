import { request } from '#main/base/network/requests'
import { whyUnreachable } from '#main/base/network/unreachable'
import { isTransientStatus, retryAfterMs } from '#main/models/back-off'
import { decoded } from '#shared/text/address'
import { SendFailure } from './channel.ts'

/** A gateway gave up waiting for the server behind it, which may have taken the alert. */
const GATEWAY_TIMEOUTS = [504, 524]
/** These are about the message, and the other refusals about the address. */
const BAD_MESSAGE = [400, 409, 413, 415, 422]

export interface Post {
  url: string
  body: unknown
  headers?: Record<string, string>
  /** As a sentence begins with it: "Slack", "The webhook". */
  service: string
  /** It has the time limit. */
  signal: AbortSignal
  /** What to change, where the service's reply tells more than its status. */
  explain?: (status: number, reply: string) => string | undefined
}

/** `fetch` refuses an address with a username and a password in it. */
function withoutLogin(address: string): { url: URL; login: Record<string, string> } {
  const url = new URL(address)
  if (!url.username && !url.password) return { url, login: {} }
  const authorization = `Basic ${Buffer.from(`${decoded(url.username)}:${decoded(url.password)}`).toString('base64')}`
  url.username = url.password = ''
  return { url, login: { authorization } }
}

/** Only its first piece, since it need not end. */
async function startOf({ body }: Response): Promise<string> {
  for await (const piece of body ?? []) return Buffer.from(piece as Uint8Array).toString()
  return ''
}

function adviceFor(status: number, service: string): string {
  if (status < 400) return `${service} points to another address, where alerts do not follow. Enter its final address.`
  if (status === 404 || status === 410)
    return `${service} does not know this address. It is mistyped or was removed: copy it again, or make a new one.`
  if (status === 401 || status === 403)
    return `${service} did not let the alert in. Check that the whole address was copied, and that its key is still valid.`
  if (status === 413) return `${service} found the alert too large. Have its limit on size raised.`
  return `${service} does not take alerts at this address. Check the address, and that the right service is chosen.`
}

/** It quotes nothing of the reply, which may repeat the secret address. */
function failureOf({ status, headers }: Response, reply: string, { service, explain }: Post): SendFailure {
  const advice = explain?.(status, reply)
  if (GATEWAY_TIMEOUTS.includes(status))
    return new SendFailure('unknown', `${service} took too long to answer. The alert may have arrived.`)
  if (isTransientStatus(status)) {
    const trouble = status === 429 ? 'has had too many messages' : 'is out of order'
    const message = advice ?? `${service} ${trouble} for now. Try again later.`
    return new SendFailure('not_taken', message, { retryAfterMs: retryAfterMs(headers) || undefined })
  }
  if (!advice && BAD_MESSAGE.includes(status)) return new SendFailure('refused', adviceFor(status, service))
  // 303 says that the request was dealt with, and where its result can be seen.
  if (status === 303) return new SendFailure('unknown', adviceFor(status, service))
  return new SendFailure('not_taken', advice ?? adviceFor(status, service), { isLasting: true })
}

/** One attempt, which follows no redirect. It rejects with a `SendFailure` that names the host and no more of the address. */
export async function postJson(post: Post): Promise<void> {
  const { url, login } = withoutLogin(post.url)
  const response = await request(url, {
    method: 'POST',
    // On a kept connection that has gone stale, nobody could tell whether the alert had arrived.
    headers: { 'content-type': 'application/json', connection: 'close', ...login, ...post.headers },
    body: JSON.stringify(post.body),
    redirect: 'manual',
    signal: post.signal,
  }).catch((error: unknown) => {
    const reason = whyUnreachable(error, url.host)
    if (reason) throw new SendFailure('not_taken', reason)
    throw new SendFailure(
      'unknown',
      `${url.host} gave no answer, so the alert may not have arrived. Check the address, its port, and whether it starts with https.`,
    )
  })
  if (response.ok) return response.body?.cancel().catch(() => undefined)
  throw failureOf(response, await startOf(response).catch(() => ''), post)
}
