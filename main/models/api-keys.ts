import type { Vault } from '#main/accounts/vault/vault'
import type { Store } from '#main/base/store/store'
import type { Redactor } from '#main/secrets/redactor'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import type { ServedChoice, Provider } from '#shared/model/settings'
import { keyFromEnvironment, PROVIDERS } from './providers.ts'

/** Local servers are given words such as `none` or `ollama` for a key. Hiding those would only garble pages. */
const SHORTEST_REAL_KEY = 8

export interface KeySources {
  store: Store
  vault: Vault
  redactor: Redactor
  /** The key of this run alone. */
  apiKey?: string
}

const withoutEndSlash = (url: string | null | undefined): string | undefined => url?.replace(/\/+$/, '')

function withVariable(error: unknown, provider: Provider): WheelhouseError {
  const remedy = `Or give Wheelhouse the API key in the environment variable ${PROVIDERS[provider].keyVariable}.`
  return new WheelhouseError(kindOf(error), `${messageOf(error)} ${remedy}`, { cause: error })
}

function hide(key: string, redactor: Redactor): void {
  if (key.length >= SHORTEST_REAL_KEY) redactor.add(key)
}

/**
 * The saved key. If the vault cannot be opened, the environment's key is used, and without that the vault's error is
 * thrown.
 */
function savedKey(provider: Provider, vault: Vault): Promise<string | null> {
  return vault.apiKeys.get(provider).catch((error: unknown) => {
    if (keyFromEnvironment(provider)) return null
    throw withVariable(error, provider)
  })
}

/** A saved key belongs to the server in the settings, or else to the provider's own. */
function isSavedServer({ provider, baseUrl }: ServedChoice, store: Store): boolean {
  const saved = store.settings.stored.model
  const savedUrl = saved?.provider === provider ? saved.baseUrl : undefined
  const usual = PROVIDERS[provider].baseUrl
  return withoutEndSlash(baseUrl ?? usual) === withoutEndSlash(savedUrl ?? usual)
}

/** The run's own key, else the vault's, else the environment's. The redactor learns it. */
export async function findApiKey(choice: ServedChoice, sources: KeySources): Promise<string | undefined> {
  const { label, keyVariable, baseUrl } = PROVIDERS[choice.provider]
  const mayUseSaved = isSavedServer(choice, sources.store)
  const key =
    sources.apiKey?.trim() ||
    (mayUseSaved && (await savedKey(choice.provider, sources.vault))) ||
    keyFromEnvironment(choice.provider)
  if (key) hide(key, sources.redactor)
  if (key || baseUrl === null) return key
  const remedy = mayUseSaved ? 'Add one in Settings, or' : 'A saved key goes only to the base URL in Settings, so'
  throw new WheelhouseError('unavailable', `There is no API key for ${label}. ${remedy} set ${keyVariable}.`)
}

export function hasApiKey(provider: Provider, vault: Vault): boolean {
  return keyFromEnvironment(provider) !== undefined || vault.apiKeys.has(provider)
}

/** Null removes the key. */
export async function saveApiKey(
  provider: Provider,
  key: string | null,
  { vault, redactor }: Pick<KeySources, 'vault' | 'redactor'>,
): Promise<void> {
  if (key !== null) hide(key, redactor)
  await vault.apiKeys.set(provider, key).catch((error: unknown) => {
    throw key === null ? error : withVariable(error, provider)
  })
}
