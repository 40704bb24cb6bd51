import { APICallError } from 'ai'
import { z } from 'zod'
import { adviceAfter } from '#main/base/network/unreachable'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { ServedChoice } from '#shared/model/settings'
import { explainDenial, type KeyUse } from './api-keys.ts'
import { isTransientStatus, retryAfterMs, TransientError } from './back-off.ts'
import { NeedsMending } from './needs-mending.ts'
import { PROVIDERS } from './providers.ts'

const LONGEST_QUOTE = 300

/**
 * Marks of an account that is empty or at its cap, under any status. Words such as "quota" and "billing" are no guide,
 * since Google's rate limit uses the same sentence as OpenAI's empty account.
 */
const OUT_OF_CREDIT = [
  // Anthropic: 400 for the balance and for a limit that the operator set, 429 for the tier's cap.
  /credit balance is too low|reached your specified (\w+ )?API usage limits|enforced_spend_limit_reached/i,
  // OpenAI: 429, with one of these as its type or code.
  /insufficient_quota|credit_balance_exhausted|_(spend|usage)_limit_exceeded|billing_(hard_limit_reached|not_active)/,
  // Google: 429, with the quota that ran out named in the details.
  /credits are depleted|"quota(Id|_limit)":\s*"[^"]*PerDay/,
]

const TOO_LONG = /context.(length|window|size|limit)|prompt is too long|exceeds the maximum number of tokens/i
const FILTERED = /content_filter|content_policy_violation|content filtering policy|flagged as potentially violating/i
const NO_TOOLS = /does not support tools|support tool use/i

/** OpenRouter and OpenAI report some failures in a reply of status 200. LM Studio's error may be a bare string. */
const ErrorInside = z.object({
  error: z.union([
    z.object({ code: z.unknown().optional(), message: z.string() }),
    z.string().transform((message) => ({ code: undefined, message })),
  ]),
})
const StatusInside = z.union([
  z.int().min(400).max(599),
  z.literal('rate_limit_exceeded').transform(() => 429),
  z.literal('server_error').transform(() => 500),
])

/** For a response of OpenAI's that failed, the SDK has parsed the body, whatever its type says. */
const bodyOf = ({ responseBody = '' }: APICallError): string =>
  typeof responseBody === 'string' ? responseBody : JSON.stringify(responseBody)

function providerErrorOf(failure: APICallError): { status: number; message: string } {
  const { statusCode = 0, message } = failure
  try {
    const { error } = ErrorInside.parse(JSON.parse(bodyOf(failure)))
    // The SDK gives the status 400 to a response of OpenAI's that failed.
    const inside = statusCode <= 400 ? StatusInside.safeParse(error.code).data : undefined
    return { status: inside ?? statusCode, message: error.message }
  } catch {
    return { status: statusCode, message }
  }
}

/** The server's reason for rejecting a request, unless it is only a rate limit. */
export function objectionIn(error: unknown): string | undefined {
  if (!APICallError.isInstance(error)) return undefined
  const { status, message } = providerErrorOf(error)
  return status >= 400 && status !== 429 ? message : undefined
}

const quote = (text: string): string => text.slice(0, LONGEST_QUOTE).trim()

/** Groq checks a model's call itself, and answers one that is malformed or missing with an error. */
export function flawOfCallIn(error: unknown): string | undefined {
  const isOne = APICallError.isInstance(error) && /"code":\s*"(tool_use|output_parse)_failed"/.test(bodyOf(error))
  return isOne ? quote(providerErrorOf(error).message) : undefined
}

const words = z.string().nullish()
const StatedCause = z.object({
  anthropic: z.object({ stopDetails: z.object({ category: words, explanation: words }).nullish() }).optional(),
  google: z.object({ promptFeedback: z.object({ blockReason: words }).nullish(), finishMessage: words }).optional(),
})

/** Why a provider says that it stopped a reply, from the metadata that the SDK keeps. */
export function statedCauseIn(providerMetadata: unknown): string {
  const { anthropic, google } = StatedCause.safeParse(providerMetadata).data ?? {}
  const category = anthropic?.stopDetails?.category ?? google?.promptFeedback?.blockReason
  const explanation = anthropic?.stopDetails?.explanation ?? google?.finishMessage
  return [category, explanation].filter(Boolean).join(': ')
}

/** The same request would be refused again, so it is not repeated. */
export function explainRefusal({ name }: ServedChoice, said: string): WheelhouseError {
  const what = `${name} declined to answer, or its provider's content filter stopped it.`
  const remedy = 'The goal or the page may be the cause. Reword the goal, or choose another model.'
  return new WheelhouseError('failed', `${what} ${remedy}${quote(said) && ` It said: ${quote(said)}`}`)
}

function waitAskedFor({ responseHeaders, responseBody = '' }: APICallError): number {
  // Google says it in the body.
  const [, seconds = 0] = /"retryDelay":\s*"(\d+(?:\.\d+)?)s"/.exec(responseBody) ?? []
  return retryAfterMs(new Headers(responseHeaders)) || Number(seconds) * 1000
}

/**
 * Turns the SDK's error into what happened and what to do about it. None has a cause: the SDK's error holds the whole
 * request, and would carry the page into the log.
 */
export function explainFailure(error: unknown, choice: ServedChoice, keyUse: KeyUse): WheelhouseError {
  const { label } = PROVIDERS[choice.provider]
  if (!APICallError.isInstance(error)) {
    const remedy = 'Check that the provider and the base URL belong together, or choose another model.'
    return new WheelhouseError(
      'failed',
      `${label} gave an answer that could not be used. ${remedy} (${quote(messageOf(error))})`,
    )
  }
  const [{ statusCode }, body] = [error, bodyOf(error)]
  const { origin } = new URL(error.url)
  if (statusCode === undefined)
    return new TransientError(`${label} could not be reached. ${adviceAfter(error, origin)}`)
  const { status, message } = providerErrorOf(error)
  const said = quote(message)

  if (status < 400)
    return new WheelhouseError(
      'failed',
      `What answered at ${origin} (${status}) is not a model's API. Check the base URL.`,
    )
  if (status === 402 || OUT_OF_CREDIT.some((mark) => mark.test(body))) {
    const remedy = 'Add credit or raise the limit there, or choose another key or model in Settings.'
    return new NeedsMending(
      `${label} says that the account is out of credit or quota. ${remedy} It said: ${said}`,
      'account',
    )
  }
  const denial = explainDenial({ status, reply: body, said }, choice.provider, keyUse)
  if (denial) return denial
  if (status === 400 && FILTERED.test(body)) return explainRefusal(choice, said)
  if (status === 413 || (status !== 429 && TOO_LONG.test(message))) {
    const remedy = 'Give it a longer context in its server, or choose another model.'
    return new WheelhouseError('failed', `The request is too long for ${choice.name}. ${remedy} It said: ${said}`)
  }
  if (NO_TOOLS.test(message))
    return new WheelhouseError(
      'unavailable',
      `${choice.name} cannot call tools. Choose a model that can. It said: ${said}`,
    )
  if (status === 403) {
    const remedy = 'Choose another key or model in Settings.'
    return new NeedsMending(
      `${label} does not allow this API key to use "${choice.name}". ${remedy} It said: ${said}`,
      'key',
    )
  }
  if (status === 404) {
    const check = choice.baseUrl ? 'its name and the base URL, which often ends in /v1' : 'its name'
    return new WheelhouseError(
      'unavailable',
      `${label} does not know the model "${choice.name}". Check ${check}. It said: ${said}`,
    )
  }
  const what =
    status === 429 ? `${label} is limiting requests (429): ${said}` : `${label} answered with error ${status}: ${said}`
  if (isTransientStatus(status)) return new TransientError(what, waitAskedFor(error))
  return new WheelhouseError(
    'failed',
    `${what.replace(/\.?$/, '.')} If that names nothing to change, choose another model.`,
  )
}
