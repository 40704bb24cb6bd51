import type { LanguageModel } from 'ai'
import type { Provider } from '#shared/model/settings'

interface Connection {
  baseURL: string
  apiKey: string | undefined
  fetch: typeof fetch
}

interface ProviderDefinition {
  label: string
  keyVariable: string
  /** Null where the operator names the server. Such a server may need no key. */
  baseUrl: string | null
  load(modelName: string, connection: Connection): Promise<LanguageModel>
}

/** Each SDK is loaded on first use, which keeps them all out of start-up. */
export const PROVIDERS: Record<Provider, ProviderDefinition> = {
  anthropic: {
    label: 'Anthropic',
    keyVariable: 'ANTHROPIC_API_KEY',
    baseUrl: 'https://api.anthropic.com/v1',
    load: async (name, connection) => (await import('@ai-sdk/anthropic')).createAnthropic(connection)(name),
  },
  openai: {
    label: 'OpenAI',
    keyVariable: 'OPENAI_API_KEY',
    baseUrl: 'https://api.openai.com/v1',
    load: async (name, connection) => (await import('@ai-sdk/openai')).createOpenAI(connection)(name),
  },
  google: {
    label: 'Google',
    keyVariable: 'GOOGLE_GENERATIVE_AI_API_KEY',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    load: async (name, connection) => (await import('@ai-sdk/google')).createGoogleGenerativeAI(connection)(name),
  },
  'openai-compatible': {
    label: 'The model server',
    // Not OpenAI's variable: that key must not reach another server by accident.
    keyVariable: 'OPENAI_COMPATIBLE_API_KEY',
    baseUrl: null,
    load: async (name, connection) =>
      (await import('@ai-sdk/openai-compatible')).createOpenAICompatible({ name: 'compatible', ...connection })(name),
  },
}

export function keyFromEnvironment(provider: Provider): string | undefined {
  return process.env[PROVIDERS[provider].keyVariable]?.trim() || undefined
}
