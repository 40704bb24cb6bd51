/** The models that a provider or a server offers, by its own list. */

import { z } from 'zod'
import { parseQuietly } from '#main/base/json'
import { adviceAfter } from '#main/base/network/unreachable'
import { WheelhouseError } from '#shared/errors'
import { listedPrice } from '#shared/model/prices'
import { type ModelList, type ModelServer, type Provider, USUAL_MODELS } from '#shared/model/settings'
import { explainDenial, findApiKey, type KeySources, keyUseOf } from './api-keys.ts'
import { baseUrlOf, type Endpoint, PROVIDERS } from './providers.ts'
import { deciderFetch } from './requests.ts'

const LIST_MS = 20_000
const LOOK_MS = 3000

const USUAL_SERVERS = [
  { label: 'Ollama', baseUrl: 'http://127.0.0.1:11434/v1' },
  { label: 'LM Studio', baseUrl: 'http://127.0.0.1:1234/v1' },
]

/** Most lists do not say what a model is for. These embed, speak, listen, draw or moderate. */
const NO_AGENTS = /embed|rerank|tts|whisper|transcribe|audio|realtime|image|dall-e|sora|moderation|davinci|babbage/i

const Named = z.array(z.object({ id: z.string() })).transform((models) => models.map(({ id }) => id))
const GoogleModel = z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).default([]) })
const Names = z.union([
  // An Ollama with no models has null for its list.
  z.object({ data: Named.nullable() }).transform(({ data }) => data ?? []),
  z
    .object({ models: z.array(GoogleModel) })
    .transform(({ models }) =>
      models
        .filter((model) => model.supportedGenerationMethods.includes('generateContent'))
        .map(({ name }) => name.replace(/^models\//, '')),
    ),
  // Together's list is bare.
  Named,
])

function askForList(
  provider: Provider,
  baseUrl: string,
  key: string | undefined,
  signal: AbortSignal,
): Promise<Response> {
  const { query = '', headers } = PROVIDERS[provider].listing
  return deciderFetch(`${baseUrl.replace(/\/+$/, '')}/models${query}`, { headers: key ? headers(key) : {}, signal })
}

function namesIn(reply: string): string[] | undefined {
  const names = parseQuietly(reply, Names)?.filter((name) => !NO_AGENTS.test(name))
  return names && [...new Set(names)].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
}

/** The usual model, or else the newest of its family. One with a price comes first, since its cost can be limited. */
function suggestionAmong(models: string[], provider: Provider): string | null {
  const usual = models.filter((name) => name === USUAL_MODELS[provider])
  const family = models.filter((name) => PROVIDERS[provider].family?.test(name)).toReversed()
  const candidates = usual.length + family.length > 0 ? [...usual, ...family] : models
  return candidates.find((name) => listedPrice({ provider, name })) ?? candidates[0] ?? null
}

export async function listModels(endpoint: Endpoint, sources: KeySources, signal: AbortSignal): Promise<ModelList> {
  const { provider } = endpoint
  const { label } = PROVIDERS[provider]
  const baseUrl = baseUrlOf(endpoint)
  const key = await findApiKey(endpoint, sources)
  const timeUp = AbortSignal.timeout(LIST_MS)
  const response = await askForList(provider, baseUrl, key, AbortSignal.any([signal, timeUp])).catch(
    (error: unknown) => {
      signal.throwIfAborted()
      const why = timeUp.aborted
        ? 'did not answer in time. Try again.'
        : `could not be reached. ${adviceAfter(error, baseUrl)}`
      throw new WheelhouseError('failed', `${label} ${why}`)
    },
  )
  const { ok, status } = response
  const reply = await response.text()
  const models = ok ? namesIn(reply) : undefined
  if (models) return { models, suggested: suggestionAmong(models, provider) }
  const said = parseQuietly(reply, z.object({ error: z.object({ message: z.string() }) }))?.error.message ?? ''
  const remedy = endpoint.baseUrl ? 'Check the base URL, which often ends in /v1' : 'Try again'
  throw (
    explainDenial({ status, reply, said }, provider, keyUseOf(key, endpoint, sources)) ??
    new WheelhouseError('failed', `${label} gave no list of models (${status}). ${remedy}, or type the model’s name.`)
  )
}

/** The OpenAI-compatible servers that answer at these addresses, or else at the usual ones. No key is sent. */
export async function findModelServers(baseUrls?: string[]): Promise<ModelServer[]> {
  const places = baseUrls?.map((baseUrl) => ({ label: new URL(baseUrl).host, baseUrl })) ?? USUAL_SERVERS
  const servers = places.map(async (place) => {
    const models = await askForList('openai-compatible', place.baseUrl, undefined, AbortSignal.timeout(LOOK_MS))
      .then(async (response) => namesIn(await response.text()))
      .catch(() => undefined)
    return models ? [{ ...place, models }] : []
  })
  return (await Promise.all(servers)).flat()
}
