/** As much of ntfy's HTTP interface as alerts and their answers need. */

import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { parseQuietly } from '#main/base/json'
import { request } from '#main/base/network/requests'
import { messageOf } from '#shared/errors'
import { answersTopicOf, type NtfySettings } from '#shared/model/alerts/ntfy'
import { SendFailure } from '../channel.ts'
import { GAP, inertText, oneLine } from '../inert-text.ts'
import { type Post, postJson } from '../post-json.ts'

/** Phones get a message through push services, which cut it at 4,000 bytes of JSON, with its title and its buttons. */
const MOST_TEXT_BYTES = 2400
const MOST_TITLE_BYTES = 250
const HIGH_PRIORITY = 4
/** The server sends a line every 45 seconds, so a connection that is silent for this long is dead. */
const LONGEST_SILENCE_MS = 100_000
const ROUND_TRIP_MS = 10_000

const MAY_NOT_ANSWER =
  'Your phone may not publish its answer, and the buttons never carry your token. On the ntfy server, run "ntfy access everyone TOPIC-answers write-only", with your topic in place of TOPIC.'
const MAY_NOT_LISTEN =
  'Wheelhouse may not read the answers. Check the access token, and let its user read the topic that is named like yours with "-answers" added.'
const NOTHING_CAME_BACK =
  'An answer did not come back from the server. Check that this is the address of an ntfy server, and that no proxy in front of it buffers its replies.'

export interface Button {
  action: 'http'
  label: string
  url: string
  method: 'POST'
  body: string
  clear: true
}

export interface Message {
  /** These two may quote a page. */
  title: string
  text: string
  /** Our own last paragraph, which is never cut off. */
  note?: string
  isUrgent?: boolean
  buttons?: Button[]
}

const Line = z.object({ event: z.string(), id: z.string(), message: z.string().default('') })
type Line = z.infer<typeof Line>

const addressOf = ({ server }: NtfySettings, path = ''): string => `${server.replace(/\/+$/, '')}/${path}`
const answersAddressOf = (settings: NtfySettings): string => addressOf(settings, answersTopicOf(settings.topic))
const loginOf = ({ token }: NtfySettings): Record<string, string> => (token ? { authorization: `Bearer ${token}` } : {})
const isDenial = (status: number): boolean => status === 401 || status === 403

/** As the server writes it, which escapes the signs of HTML too. */
const sizeOf = (text: string): number => Buffer.byteLength(JSON.stringify(text).replace(/[<>&]/g, '\\u0000'))

export const fitsWhole = (text: string): boolean => sizeOf(inertText(text, Infinity)) <= MOST_TEXT_BYTES

function adviceFor(status: number, reply: string, { token }: NtfySettings): string | undefined {
  if (status === 401) return 'The ntfy server does not know this access token. Copy it again, or make a new one.'
  if (status === 403)
    return token
      ? 'This access token may not publish to the topic. Give its user access, or choose another topic.'
      : 'The ntfy server wants an access token for this topic. Enter one.'
  if (status === 404 || status === 405) return 'No ntfy server is at this address. Enter it without the topic.'
  return reply.includes('"code":40010') ? 'The ntfy server keeps this topic for itself. Choose another.' : undefined
}

const post = (settings: NtfySettings, parts: Omit<Post, 'url' | 'service'>): Promise<void> =>
  postJson({ url: addressOf(settings), service: 'The ntfy server', ...parts })

export function publish(settings: NtfySettings, message: Message, signal: AbortSignal): Promise<void> {
  const { title, text, note, isUrgent, buttons } = message
  // Even from JSON, the server decodes a title as it would a mail's header.
  const escape = (plain: string): string => plain.replaceAll('=?', `=${GAP}?`)
  const body = {
    topic: settings.topic,
    title: inertText(oneLine(title), MOST_TITLE_BYTES, { sizeOf, escape }),
    message: [inertText(text, MOST_TEXT_BYTES, { sizeOf }), note].filter(Boolean).join('\n\n') || '…',
    priority: isUrgent ? HIGH_PRIORITY : undefined,
    actions: buttons,
  }
  const explain = (status: number, reply: string): string | undefined => adviceFor(status, reply, settings)
  return post(settings, { body, headers: loginOf(settings), signal, explain })
}

/** It has no token, since all who can read the alert could then use that. */
export function answerButton(settings: NtfySettings, label: string, code: string): Button {
  return { action: 'http', label, url: answersAddressOf(settings), method: 'POST', body: code, clear: true }
}

/** Publishes as a button would, but is not kept. */
function probe(settings: NtfySettings, message: string, signal: AbortSignal): Promise<void> {
  const body = { topic: answersTopicOf(settings.topic), message }
  const explain = (status: number, reply: string): string | undefined =>
    isDenial(status) ? MAY_NOT_ANSWER : adviceFor(status, reply, settings)
  return post(settings, { body, headers: { 'x-cache': 'no', 'x-firebase': 'no' }, signal, explain })
}

/** What to change, if the server would not let an answer through. Rejects if it cannot be asked. */
export async function refusalOfAnswers(settings: NtfySettings, signal: AbortSignal): Promise<string | undefined> {
  try {
    await probe(settings, 'probe', signal)
    const asking = { headers: loginOf(settings), redirect: 'error', signal } as const
    const { status, body } = await request(`${answersAddressOf(settings)}/auth`, asking)
    await body?.cancel()
    return isDenial(status) ? MAY_NOT_LISTEN : undefined
  } catch (error) {
    if (messageOf(error) === MAY_NOT_ANSWER) return MAY_NOT_ANSWER
    // Whatever became of the probe, the alert itself has not been sent.
    if (error instanceof SendFailure && error.outcome === 'not_taken') throw error
    throw new SendFailure('not_taken', 'The ntfy server did not answer as expected. Check its address and its port.')
  }
}

/** The messages after that of the id `since`, or all that the server still has, and then each new one unless `isPoll`. */
export async function* followAnswers(
  settings: NtfySettings,
  since: string | undefined,
  signal: AbortSignal,
  { isPoll = false } = {},
): AsyncGenerator<Line, void> {
  const hangUp = new AbortController()
  const silence = setTimeout(() => hangUp.abort(), LONGEST_SILENCE_MS)
  const stop = (): void => hangUp.abort()
  signal.addEventListener('abort', stop)
  try {
    signal.throwIfAborted()
    const url = `${answersAddressOf(settings)}/json?since=${encodeURIComponent(since ?? 'all')}${isPoll ? '&poll=1' : ''}`
    const { ok, body } = await request(url, { headers: loginOf(settings), redirect: 'error', signal: hangUp.signal })
    if (!ok || !body) return
    let rest = ''
    for await (const piece of body.pipeThrough(new TextDecoderStream())) {
      silence.refresh()
      const lines = (rest + piece).split('\n')
      rest = lines.pop() ?? ''
      yield* lines.flatMap((line) => parseQuietly(line, Line) ?? [])
    }
  } finally {
    clearTimeout(silence)
    signal.removeEventListener('abort', stop)
    stop()
  }
}

/** Sends a message the way of an answer, and rejects with what to change unless it comes back. */
export async function proveWayBack(settings: NtfySettings, signal: AbortSignal): Promise<void> {
  const refusal = await refusalOfAnswers(settings, signal)
  if (refusal) throw new SendFailure('not_taken', refusal)
  const sent = randomUUID()
  try {
    for await (const { event, message } of followAnswers(settings, undefined, AbortSignal.timeout(ROUND_TRIP_MS))) {
      if (event === 'open') await probe(settings, sent, signal)
      if (message === sent) return
    }
  } catch (error) {
    if (error instanceof SendFailure) throw error
  }
  throw new SendFailure('not_taken', NOTHING_CAME_BACK)
}
