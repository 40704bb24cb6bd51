import type { LanguageModel } from 'ai'
import type { Fetch } from '#main/base/network/requests'
import { WheelhouseError } from '#shared/errors'
import type { Provider, ServedChoice } from '#shared/model/settings'

/** Where a model is served, whichever it is. */
export type Endpoint = Pick<ServedChoice, 'provider' | 'baseUrl'>

interface Connection {
  baseURL: string
  apiKey: string | undefined
  fetch: Fetch
}

interface ProviderDefinition {
  label: string
  keyVariable: string
  /** Null where the operator names the server. Such a server may need no key. */
  baseUrl: string | null
  /** How to ask for all of `/models` at once. */
  listing: { query?: string; headers: (key: string) => Record<string, string> }
  /** The models of middling price, of which one is suggested. */
  family?: RegExp
  load(modelName: string, connection: Connection): Promise<LanguageModel>
}

const asBearer = (key: string): Record<string, string> => ({ authorization: `Bearer ${key}` })

/** Each SDK is loaded on first use, which keeps them all out of start-up. */
export const PROVIDERS: Record<Provider, ProviderDefinition> = {
  anthropic: {
    label: 'Anthropic',
    keyVariable: 'ANTHROPIC_API_KEY',
    baseUrl: 'https://api.anthropic.com/v1',
    listing: { query: '?limit=1000', headers: (key) => ({ 'x-api-key': key, 'anthropic-version': '2023-06-01' }) },
    family: /^claude-sonnet-/,
    load: async (name, connection) => (await import('@ai-sdk/anthropic')).createAnthropic(connection)(name),
  },
  openai: {
    label: 'OpenAI',
    keyVariable: 'OPENAI_API_KEY',
    baseUrl: 'https://api.openai.com/v1',
    listing: { headers: asBearer },
    family: /^gpt-[\d.]+(-sol)?$/,
    load: async (name, connection) => (await import('@ai-sdk/openai')).createOpenAI(connection)(name),
  },
  google: {
    label: 'Google',
    keyVariable: 'GOOGLE_GENERATIVE_AI_API_KEY',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    listing: { query: '?pageSize=1000', headers: (key) => ({ 'x-goog-api-key': key }) },
    family: /^gemini-[\d.]+-flash$/,
    load: async (name, connection) => (await import('@ai-sdk/google')).createGoogleGenerativeAI(connection)(name),
  },
  'openai-compatible': {
    label: 'The model server',
    // Not OpenAI's variable: that key must not reach another server by accident.
    keyVariable: 'OPENAI_COMPATIBLE_API_KEY',
    baseUrl: null,
    listing: { headers: asBearer },
    load: async (name, connection) =>
      (await import('@ai-sdk/openai-compatible')).createOpenAICompatible({ name: 'compatible', ...connection })(name),
  },
}

export function baseUrlOf({ provider, baseUrl = PROVIDERS[provider].baseUrl ?? undefined }: Endpoint): string {
  if (baseUrl) return baseUrl
  throw new WheelhouseError('usage', 'An OpenAI-compatible model needs a base URL, such as http://localhost:11434/v1.')
}

export function keyFromEnvironment(provider: Provider): string | undefined {
  return process.env[PROVIDERS[provider].keyVariable]?.trim() || undefined
}
