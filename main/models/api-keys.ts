import type { Store } from '#main/store/store'
import type { Keychain } from '#main/vault/keychain'
import type { Redactor } from '#main/vault/redactor'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { ModelChoice, Provider } from '#shared/settings'
import { keyFromEnvironment, PROVIDERS } from './providers.ts'

/** Local servers are given words such as `none` or `ollama` for a key. Hiding those would only garble pages. */
const SHORTEST_REAL_KEY = 8

export interface KeySources {
  store: Store
  keychain: Keychain
  redactor: Redactor
  /** The key of this run alone. */
  apiKey?: string
}

const itemName = (provider: Provider): string => `api-key:${provider}`
const withoutEndSlash = (url: string | null | undefined): string | undefined => url?.replace(/\/+$/, '')

function hide(key: string, redactor: Redactor): void {
  if (key.length >= SHORTEST_REAL_KEY) redactor.add(key)
}

/** Where there is no keychain there is no saved key, and the environment may still have one. */
function savedKey(provider: Provider, keychain: Keychain): Promise<string | null> {
  return keychain.get(itemName(provider)).catch(() => null)
}

/** A saved key belongs to the server in the settings, or else to the provider's own. */
function isSavedServer({ provider, baseUrl }: ModelChoice, store: Store): boolean {
  const saved = store.settings.data.model
  const savedUrl = saved?.provider === provider ? saved.baseUrl : undefined
  const usual = PROVIDERS[provider].baseUrl
  return withoutEndSlash(baseUrl ?? usual) === withoutEndSlash(savedUrl ?? usual)
}

/** The run's own key, else the keychain's, else the environment's. The redactor learns it. */
export async function findApiKey(choice: ModelChoice, sources: KeySources): Promise<string | undefined> {
  const { label, keyVariable, baseUrl } = PROVIDERS[choice.provider]
  const mayUseSaved = isSavedServer(choice, sources.store)
  const key =
    sources.apiKey?.trim() ||
    (mayUseSaved && (await savedKey(choice.provider, sources.keychain))) ||
    keyFromEnvironment(choice.provider)
  if (key) hide(key, sources.redactor)
  if (key || baseUrl === null) return key
  const remedy = mayUseSaved ? 'Add one in Settings, or' : 'A saved key goes only to the base URL in Settings, so'
  throw new WheelhouseError('unavailable', `There is no API key for ${label}. ${remedy} set ${keyVariable}.`)
}

export async function hasApiKey(provider: Provider, keychain: Keychain): Promise<boolean> {
  return Boolean(keyFromEnvironment(provider) ?? (await savedKey(provider, keychain)))
}

/** Null removes the key. */
export async function saveApiKey(
  provider: Provider,
  key: string | null,
  { keychain, redactor }: Pick<KeySources, 'keychain' | 'redactor'>,
): Promise<void> {
  if (key !== null) hide(key, redactor)
  try {
    await (key === null ? keychain.delete(itemName(provider)) : keychain.set(itemName(provider), key))
  } catch (error) {
    const remedy = `Give Wheelhouse the key in the environment variable ${PROVIDERS[provider].keyVariable} instead.`
    throw new WheelhouseError('unavailable', `${messageOf(error)} ${remedy}`, { cause: error })
  }
}
