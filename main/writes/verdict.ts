/** Judges a write by what the site answered, and by what the page then showed. */

import type { Obstacle } from '#main/browser/in-page/observe/obstacles'
import type { Response } from '#main/browser/network/held'
import type { Message } from '#main/browser/network/scene'
import type { Reply, WriteAnswer } from '#shared/model/runs/writes'
import { originOf } from '#shared/text/address'
import { clip } from '#shared/text/format'
import { isSignInAddress, pathWithoutIds, withoutTokens } from './addresses.ts'
import { isLikePath, type Variables } from './likeness.ts'
import { readBody } from './reply-body.ts'

const SIGNED_OUT_STATUSES = [401, 419, 440]
/** A site may check a form's token before the sign-in, and then only names the token, which died with the session. */
const STALE_TOKEN = /\b([cx]srf|anti-?forgery)|authenticity.?token/i
const SIGNED_OUT = 'The site had signed this run out, and stored nothing.'

/** The page, once it has come to rest after a write. */
export interface Look {
  url: string
  obstacle: Obstacle | null
  /** What it says on an error page. */
  heading: string
  /** The messages that answer the write, as opposed to those that were there anyway. */
  news: Message[]
}

export interface Evidence {
  response: Exclude<Response, { kind: 'withdrawn' }>
  /** The write loaded a document, and was not a script's request. */
  isDocument: boolean
  /** Undefined when the page could not be looked at, as after Stop or a takeover. */
  look: Look | undefined
  wasOnSignInPage: boolean
  taught: Reply | undefined
  variables: Variables
}

const quoted = (texts: string[]): string => texts.map((text) => JSON.stringify(clip(text.trim(), 300))).join(', ')
const saying = (texts: (string | undefined)[]): string => {
  const all = [...new Set(texts.filter((text): text is string => Boolean(text)))]
  // A page's opening words may hold the message that has been quoted already.
  const said = all.filter((text, at) => !all.slice(0, at).some((earlier) => text.includes(earlier))).slice(0, 3)
  return said.length > 0 ? ` It says: ${quoted(said)}` : ''
}

/** A message without its numbers and this run's values, so that it can be compared between runs. */
function gistOf(text: string, { values }: Variables): string {
  const general = values.filter((value) => value.length > 1).reduce((rest, value) => rest.replaceAll(value, ''), text)
  return clip(general.replace(/[^\p{L}]+/gu, ' ').trim(), 120)
}

function isMostlyIn(parts: string[], whole: string[]): boolean {
  return parts.filter((part) => whole.includes(part)).length * 2 >= parts.length
}

function isSameMessage(one: string, other: string): boolean {
  const [words, others] = [one.toLowerCase().split(' '), other.toLowerCase().split(' ')]
  return isMostlyIn(words, others) && isMostlyIn(others, words)
}

/** How this answer differs from the one that the step had when it was taught. */
function differenceFromTaught(taught: Reply, now: Reply, variables: Variables): string | undefined {
  if (taught.landsOn !== undefined && now.landsOn !== undefined)
    return isLikePath(taught.landsOn, now.landsOn, variables)
      ? undefined
      : `it led to ${now.landsOn}, and not to ${taught.landsOn}`
  if (taught.landsOn !== undefined) return `it did not lead on to ${taught.landsOn}`
  if (taught.status !== now.status) return `its status was ${now.status}, and not ${taught.status}`
  if (!taught.shape) return undefined
  if (!now.shape) return 'it held no reply'
  const verdicts = taught.shape.filter((key) => key.includes('='))
  const isAlike = isMostlyIn(taught.shape, now.shape) && verdicts.every((key) => now.shape?.includes(key))
  return isAlike ? undefined : `it held ${now.shape.join(', ') || 'nothing'}, and not ${taught.shape.join(', ')}`
}

export function judge({ response, isDocument, look, wasOnSignInPage, taught, variables }: Evidence): WriteAnswer {
  if (response.kind === 'lost')
    return { outcome: 'unknown', status: null, reason: 'The site did not answer, so this may have gone through.' }
  const { hops } = response
  // After a 307 or a 308 the write is sent on, and the answer that counts is the next.
  const hop =
    hops.find(({ status, location }) => (status !== 307 && status !== 308) || isSignInAddress(location ?? '')) ??
    hops.at(-1)
  const status = hop?.status ?? null
  const body = readBody(response.body)
  const news = (look?.news ?? []).filter(({ tone }) => tone !== 'success' && tone !== 'status')
  const notices = (look?.news ?? []).filter((message) => !news.includes(message))
  const showsSuccess = notices.some(({ tone }) => tone === 'success')
  const reply: Reply = {
    status,
    landsOn: hop?.location && pathWithoutIds(hop.location),
    shape: hop?.location ? undefined : body.shape,
    alerts: news.length > 0 ? news.map(({ text }) => gistOf(text, variables)) : undefined,
    notices: notices.length > 0 ? notices.map(({ text }) => gistOf(text, variables)) : undefined,
  }
  const answer = (outcome: WriteAnswer['outcome'], reason?: string): WriteAnswer => ({ outcome, status, reason, reply })
  const words = saying([
    ...news.map(({ text }) => text),
    body.complaint,
    look?.obstacle?.kind === 'error' ? look.heading : '',
  ])
  const difference = taught && differenceFromTaught(taught, reply, variables)

  const showsSignIn = (look?.obstacle?.kind === 'sign_in' && !wasOnSignInPage) || body.asksToSignIn
  const isSentToSignIn = hop?.location
    ? isSignInAddress(hop.location) ||
      (showsSignIn && hop.location === (isDocument ? look?.url : hops.at(-2)?.location))
    : showsSignIn && (isDocument || body.asksToSignIn || (status ?? 0) >= 400)
  if ((isSentToSignIn && !(taught && hop?.location && !difference)) || SIGNED_OUT_STATUSES.includes(status ?? 0))
    return { ...answer('refused', SIGNED_OUT), isSignedOut: true }
  if (status !== null && status >= 500)
    return answer('unknown', `The site answered with an error, so this may have gone through.${words}`)
  if (status !== null && status >= 400) {
    const refusal = answer('refused', `The site refused it.${words}`)
    return STALE_TOKEN.test(words) ? { ...refusal, isSignedOut: true } : refusal
  }
  if (body.isRefusal && !hop?.location) return answer('refused', `The site refused it.${words}`)

  const untaught = news.filter(
    ({ text }) => !taught?.alerts?.some((alert) => isSameMessage(alert, gistOf(text, variables))),
  )
  const has = (tone: Message['tone']): boolean => untaught.some((message) => message.tone === tone)
  const isFormBack = isDocument && !hop?.location
  const hasMovedOn = look !== undefined && pathWithoutIds(look.url) !== pathWithoutIds(variables.pageUrl) && !isFormBack
  const isComplaint =
    (has('error') && (taught !== undefined || !hasMovedOn)) ||
    (has('warning') && !hasMovedOn && (isFormBack || taught !== undefined))
  // A page that also says "Saved" may be complaining of something else, and a refusal is sent again unasked.
  if (!showsSuccess && (isComplaint || (has('alert') && taught && (!taught.alerts || difference))))
    return answer('refused', `The site refused it.${words}`)
  const isUnsure =
    has('error') || (untaught.length > 0 && (taught !== undefined || isFormBack)) || (has('warning') && !hasMovedOn)
  if (isUnsure) return answer('unknown', `It is not clear whether the site took it.${words}`)
  const isAsNoticed = (notice: string): boolean => taught?.notices?.some((each) => isSameMessage(each, notice)) ?? true
  if (!showsSuccess && reply.notices && !reply.notices.some(isAsNoticed))
    return answer(
      'unknown',
      `The page did not answer as when this step was taught.${saying(notices.map(({ text }) => text))}`,
    )
  if (difference)
    return answer('unknown', `The answer was not like the one when this step was taught: ${difference}.${words}`)
  // The run may have been signed out just before the write, or just after it.
  if (showsSignIn && (!taught || (isSentToSignIn && !isSignInAddress(hop?.location ?? ''))))
    return answer('unknown', 'The site then asked to sign in, so it is not clear whether it took this.')
  if (isFormBack && !look) return answer('unknown', 'The page that answered it could not be looked at.')
  const next = body.redirect === undefined ? null : URL.parse(body.redirect, variables.pageUrl)
  const isOwn = next !== null && next.origin === originOf(variables.pageUrl)
  const location = hop?.location ?? (isOwn ? next.href : undefined)
  // An address with a token in it is not kept: it does not belong in the journal, and would not open twice.
  return { ...answer('accepted'), location: location && withoutTokens(location) === location ? location : undefined }
}
