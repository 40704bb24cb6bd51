import { WheelhouseError } from '#shared/errors'
import type { Usage } from '#shared/model/runs'
import { isServed, type ModelChoice } from '#shared/model/settings'
import { findApiKey, type KeySources, keyUseOf } from './api-keys.ts'
import { TransientError, withBackOff } from './back-off.ts'
import { featuresOf } from './features.ts'
import { baseUrlOf, PROVIDERS } from './providers.ts'
import { deciderFetch, withinTime } from './requests.ts'
import type { Question, Reply } from './tool-call.ts'
import { withSavedPrice } from './usage.ts'

export interface AskOptions {
  signal: AbortSignal
  onUsage?(usage: Usage): void
  /** Called before each wait for a server that is overloaded or unreachable. Without it, a request is not retried. */
  onNotice?: (text: string) => void
}

export interface Model {
  /** Asks for one tool call. Rejects with a `WheelhouseError` that says what to do, or with the signal's reason. */
  ask(question: Question, options: AskOptions): Promise<Reply>
}

export async function openModel(choice: ModelChoice, sources: KeySources): Promise<Model> {
  if (!isServed(choice))
    throw new WheelhouseError(
      'unavailable',
      'The embedded model only drives a goal from its start. This needs another.',
    )
  const provider = PROVIDERS[choice.provider]
  // The URL is always passed, or the SDK would take one from the environment and send the saved key there.
  const baseURL = baseUrlOf(choice)
  const apiKey = await findApiKey(choice, sources)
  const seconds = sources.store.settings.data.decisionTimeoutSeconds
  // A server that has never answered is more likely a wrong address than an outage.
  let wasReached = false
  const fetch: typeof deciderFetch = async (url, init) => {
    const response = await deciderFetch(url, init)
    wasReached = true
    return response
  }
  const [{ askForToolCall }, model] = await Promise.all([
    import('./tool-call.ts'),
    provider.load(choice.name, { baseURL, apiKey, fetch }),
  ])
  const callee = {
    model,
    choice: withSavedPrice(choice, sources.store.settings.data.model),
    keyUse: keyUseOf(apiKey, choice, sources),
    features: featuresOf(choice),
  }
  return {
    ask(question, options) {
      const { signal, onNotice } = options
      const askOnce = (): Promise<Reply> =>
        withinTime({ who: provider.label, seconds, signal }, (timed) =>
          askForToolCall(callee, question, { ...options, signal: timed }),
        )
      return onNotice ? withBackOff({ signal, onNotice, isWorthWaiting: () => wasReached }, askOnce) : askOnce()
    },
  }
}

/** Proves that the server, the key and the model's name are right, and that the model can call tools. */
export async function testModel(choice: ModelChoice, sources: KeySources, signal: AbortSignal): Promise<void> {
  const model = await openModel(choice, sources)
  const confirm = {
    name: 'confirm',
    description: 'Confirms that the connection works.',
    schema: { type: 'object', properties: { ok: { type: 'boolean' } }, required: ['ok'] },
  }
  const reply = await model
    .ask(
      { instructions: 'This is a connection test.', text: 'Call the tool `confirm`.', image: null, tools: [confirm] },
      { signal },
    )
    .catch((error: unknown) => {
      // A run would wait and ask again, so the error itself does not say to.
      if (!(error instanceof TransientError)) throw error
      throw new WheelhouseError('failed', `${error.message} You can also try again in a minute.`)
    })
  if ('problem' in reply) {
    throw new WheelhouseError('unavailable', `${choice.name} answered, but made no tool call. Choose a model that can.`)
  }
}
