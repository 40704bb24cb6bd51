import { APICallError, RetryError } from 'ai'
import { type ErrorKind, messageOf, WheelhouseError } from '#shared/errors'
import type { ModelChoice } from '#shared/settings'
import { PROVIDERS } from './providers.ts'
import { rootCause } from './requests.ts'

const LONGEST_QUOTE = 300

function describe(error: unknown, choice: ModelChoice): [ErrorKind, string] {
  const { label, keyVariable } = PROVIDERS[choice.provider]
  const said = messageOf(error).slice(0, LONGEST_QUOTE)
  if (!APICallError.isInstance(error)) return ['failed', `${label} gave an answer that could not be used: ${said}`]
  const { statusCode: status, url } = error
  const { origin } = new URL(url)
  if (status === undefined) return ['failed', `${label} could not be reached at ${origin} (${rootCause(error)}).`]
  // Google answers a wrong key with 400.
  if (status === 401 || (status === 400 && /api key/i.test(said))) {
    return ['unavailable', `${label} refused the API key. Check it in Settings, or in ${keyVariable}. It said: ${said}`]
  }
  if (status === 403) return ['unavailable', `${label} does not allow this API key to use "${choice.name}": ${said}`]
  if (status === 404) {
    const check = choice.baseUrl ? 'its name and the base URL, which often ends in /v1' : 'its name'
    return ['unavailable', `${label} does not know the model "${choice.name}". Check ${check}. It said: ${said}`]
  }
  if (status === 429) return ['failed', `${label} is limiting requests, or the account is out of credit: ${said}`]
  if (status < 400)
    return ['failed', `What answered at ${origin} (${status}) is not a model's API. Check the base URL.`]
  return ['failed', `${label} answered with error ${status}: ${said}`]
}

/** Turns the SDK's error into what happened and what to do about it. */
export function explainFailure(error: unknown, choice: ModelChoice): WheelhouseError {
  const [kind, message] = describe(RetryError.isInstance(error) ? error.lastError : error, choice)
  // No cause: the SDK's error holds the whole request, and would carry the page into the log.
  return new WheelhouseError(kind, message)
}
