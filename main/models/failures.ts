import { APICallError } from 'ai'
import { z } from 'zod'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { ModelChoice } from '#shared/settings'
import { mayPass, retryAfterMs, Stumble } from './back-off.ts'
import { NeedsMending } from './needs-mending.ts'
import { PROVIDERS } from './providers.ts'
import { rootCause } from './requests.ts'

const LONGEST_QUOTE = 300

/**
 * What marks an account that is empty or at its cap, under any status. Words such as "quota" and "billing" do not:
 * Google's limit for a minute has the very sentence of OpenAI's empty account.
 */
const SPENT = [
  // Anthropic: 400 for the balance and for a limit that the operator set, 429 for the tier's cap.
  /credit balance is too low|reached your specified (\w+ )?API usage limits|enforced_spend_limit_reached/i,
  // OpenAI: 429, with one of these as its type or code.
  /insufficient_quota|credit_balance_exhausted|_(spend|usage)_limit_exceeded|billing_(hard_limit_reached|not_active)/,
  // Google: 429, with the quota that ran out named in the details.
  /credits are depleted|"quota(Id|_limit)":\s*"[^"]*PerDay/,
]

/** OpenRouter reports what goes wrong further on in a reply of status 200. */
const ErrorInside = z.object({ error: z.object({ code: z.int().min(400).max(599), message: z.string() }) })

function errorInside(body: string): z.infer<typeof ErrorInside>['error'] | undefined {
  try {
    return ErrorInside.parse(JSON.parse(body)).error
  } catch {
    return undefined
  }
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
export function explainFailure(error: unknown, choice: ModelChoice): WheelhouseError {
  const { label, keyVariable } = PROVIDERS[choice.provider]
  const quote = (text: string): string => text.slice(0, LONGEST_QUOTE).trim()
  if (!APICallError.isInstance(error))
    return new WheelhouseError('failed', `${label} gave an answer that could not be used: ${quote(messageOf(error))}`)
  const { statusCode, responseBody: body = '' } = error
  const { origin } = new URL(error.url)
  if (statusCode === undefined) return new Stumble(`${label} could not be reached at ${origin} (${rootCause(error)}).`)
  const { code: status, message } = errorInside(body) ?? { code: statusCode, message: error.message }
  const said = quote(message)

  if (status < 400)
    return new WheelhouseError(
      'failed',
      `What answered at ${origin} (${status}) is not a model's API. Check the base URL.`,
    )
  if (status === 402 || SPENT.some((mark) => mark.test(body))) {
    const remedy = 'Add credit or raise the limit there, or choose another key or model in Settings.'
    return new NeedsMending(
      `${label} says that the account is out of credit or quota. ${remedy} It said: ${said}`,
      'account',
    )
  }
  // Google answers a wrong key with 400.
  if (status === 401 || (status === 400 && /api key/i.test(said)))
    return new NeedsMending(
      `${label} refused the API key. Check it in Settings, or in ${keyVariable}. It said: ${said}`,
      'key',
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
  return mayPass(status) ? new Stumble(what, waitAskedFor(error)) : new WheelhouseError('failed', what)
}
