import { expect, test, vi } from 'vitest'
import { findApiKey, hasApiKey, saveApiKey } from '#main/models/api-keys'
import { Redactor } from '#main/secrets/redactor'
import type { ModelChoice } from '#shared/model/settings'
import { keySources } from '#test/support/key-sources'
import { realKeychain } from '#test/support/keyring'

const OPENAI: ModelChoice = { provider: 'openai', name: 'any' }

test("prefers the run's key, then the keychain's, then the environment's, and hides the one it finds", async (context) => {
  const sources = await keySources()
  await realKeychain(context, sources.folder)
  expect(hasApiKey('openai', sources.vault)).toBe(false)

  vi.stubEnv('OPENAI_API_KEY', 'from-environment')
  expect(await findApiKey(OPENAI, sources)).toBe('from-environment')

  await saveApiKey('openai', 'from-keychain', { ...sources, redactor: new Redactor() })
  expect(await findApiKey(OPENAI, sources)).toBe('from-keychain')
  expect(await findApiKey(OPENAI, { ...sources, apiKey: 'from-the-run' })).toBe('from-the-run')
  expect(sources.redactor.text('from-environment from-keychain from-the-run')).toBe('[secret] [secret] [secret]')
})

test('a saved key goes only to the server in the settings', async (context) => {
  const sources = await keySources()
  await realKeychain(context, sources.folder)
  await saveApiKey('openai', 'from-keychain', sources)
  const proxied = { ...OPENAI, baseUrl: 'https://proxy.example/v1' }
  await expect(findApiKey(proxied, sources)).rejects.toThrow('A saved key goes only to the base URL in Settings')

  await sources.store.settings.update((settings) => ({ ...settings, model: proxied }))
  expect(await findApiKey({ ...proxied, baseUrl: 'https://proxy.example/v1/' }, sources)).toBe('from-keychain')
  await expect(findApiKey(OPENAI, sources)).rejects.toThrow('There is no API key')
})

test('with no key, names the variable to set', async () => {
  await expect(findApiKey({ provider: 'anthropic', name: 'any' }, await keySources())).rejects.toMatchObject({
    kind: 'unavailable',
    message: 'There is no API key for Anthropic. Add one in Settings, or set ANTHROPIC_API_KEY.',
  })
})

test("a compatible server needs no key, and is never given OpenAI's", async () => {
  const sources = await keySources()
  vi.stubEnv('OPENAI_API_KEY', 'from-environment')
  const local: ModelChoice = { provider: 'openai-compatible', name: 'any', baseUrl: 'http://localhost:1/v1' }

  expect(await findApiKey(local, sources)).toBeUndefined()
})
