import type { Vault } from '#main/accounts/vault/vault'
import type { Store } from '#main/base/store/store'
import type { Redactor } from '#main/secrets/redactor'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import type { Provider } from '#shared/model/settings'
import { NeedsMending } from './needs-mending.ts'
import { type Endpoint, keyFromEnvironment, PROVIDERS } from './providers.ts'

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
function isSavedServer({ provider, baseUrl }: Endpoint, store: Store): boolean {
  const saved = store.settings.stored.model
  const savedUrl = saved?.provider === provider ? saved.baseUrl : undefined
  const usual = PROVIDERS[provider].baseUrl
  return withoutEndSlash(baseUrl ?? usual) === withoutEndSlash(savedUrl ?? usual)
}

/** The run's own key, else the vault's, else the environment's. The redactor learns it. */
export async function findApiKey(choice: Endpoint, sources: KeySources): Promise<string | undefined> {
  const { label, keyVariable, baseUrl } = PROVIDERS[choice.provider]
  const mayUseSaved = isSavedServer(choice, sources.store)
  const key =
    sources.apiKey?.trim() ||
    (mayUseSaved && (await savedKey(choice.provider, sources.vault))) ||
    keyFromEnvironment(choice.provider)
  if (key) hide(key, sources.redactor)
  if (key && /[^ -~]/.test(key)) {
    const remedy = 'It may be a shortened one, as a list of keys shows it. Copy the whole key, or make a new one.'
    throw new WheelhouseError('usage', `The API key has a character that no key has. ${remedy}`)
  }
  if (key || baseUrl === null) return key
  const remedy = mayUseSaved ? 'Add one in Settings, or' : 'A saved key goes only to the base URL in Settings, so'
  throw new WheelhouseError('unavailable', `There is no API key for ${label}. ${remedy} set ${keyVariable}.`)
}

/** `withheld` means that none is sent, although one is saved for another address. */
export type KeyUse = 'sent' | 'none' | 'withheld'

export function keyUseOf(key: string | undefined, endpoint: Endpoint, { store, vault }: KeySources): KeyUse {
  if (key) return 'sent'
  return !isSavedServer(endpoint, store) && vault.apiKeys.has(endpoint.provider) ? 'withheld' : 'none'
}

/** What to do about an answer that turns the caller away, if it is one. A key is blamed only if a model's API got it. */
export function explainDenial(
  { status, reply, said }: { status: number; reply: string; said: string },
  provider: Provider,
  keyUse: KeyUse,
): NeedsMending | undefined {
  const { label, keyVariable } = PROVIDERS[provider]
  // Google answers a wrong key with 400.
  const isAboutKey = status === 401 || (status === 400 && /api key/i.test(said))
  if (!isAboutKey && status !== 403) return undefined
  if (status === 403 && reply.trimStart().startsWith('<')) {
    const remedy = 'Ask whoever runs your network to let it through, and check the base URL if you have set one.'
    return new NeedsMending(`${label} is blocked by a web page (403), as from a company’s filter. ${remedy}`)
  }
  const quoted = said && ` It said: ${said}`
  if (keyUse !== 'sent') {
    const remedy =
      keyUse === 'withheld'
        ? 'The saved key goes only to the base URL that it was saved with. Paste it again in Settings to use it here.'
        : `Enter one in Settings, or set ${keyVariable}.`
    return new NeedsMending(`${label} wants an API key, and none was sent. ${remedy}${quoted}`, 'key')
  }
  if (!isAboutKey) return undefined
  return new NeedsMending(`${label} refused the API key. Check it in Settings, or in ${keyVariable}.${quoted}`, 'key')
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
