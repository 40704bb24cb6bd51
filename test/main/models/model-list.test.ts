import { expect, test } from 'vitest'
import { listModels } from '#main/models/model-list'
import type { Provider } from '#shared/model/settings'
import { keySources } from '#test/support/key-sources'
import { serveSite } from '#test/support/site'

const { signal } = new AbortController()
const apiKey = 'marker-api-key'
const named = (...ids: string[]) => ({ data: ids.map((id) => ({ id })) })
const gemini = (name: string, method = 'generateContent') => ({
  name: `models/${name}`,
  supportedGenerationMethods: [method],
})

test.for<[Provider, object, object, string[], string]>([
  [
    'anthropic',
    { 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' },
    named('claude-sonnet-6', 'claude-sonnet-5-5', 'claude-opus-5'),
    ['claude-opus-5', 'claude-sonnet-5-5', 'claude-sonnet-6'],
    'claude-sonnet-5-5',
  ],
  [
    'openai',
    { authorization: `Bearer ${apiKey}` },
    named('whisper-1', 'gpt-5.10', 'gpt-5.10-pro', 'gpt-5.4', 'text-embedding-3-small'),
    ['gpt-5.4', 'gpt-5.10', 'gpt-5.10-pro'],
    'gpt-5.4',
  ],
  [
    'google',
    { 'x-goog-api-key': apiKey },
    { models: [gemini('aqa', 'generateAnswer'), gemini('gemini-2.5-flash'), gemini('gemini-2.5-flash-preview-tts')] },
    ['gemini-2.5-flash'],
    'gemini-2.5-flash',
  ],
  ['openai-compatible', { authorization: `Bearer ${apiKey}` }, named('qwen3'), ['qwen3'], 'qwen3'],
])(
  "%s's list is asked for with the key, and one model is suggested",
  async ([provider, headers, list, models, suggested]) => {
    const heard: object[] = []
    const { origin } = await serveSite({
      '/models': (request, response) => (heard.push(request.headers), response.end(JSON.stringify(list))),
    })
    const sources = { ...(await keySources()), apiKey }
    expect(await listModels({ provider, baseUrl: origin }, sources, signal)).toEqual({ models, suggested })
    expect(heard).toMatchObject([headers])
  },
)

test.for<[number, string, string | undefined, string]>([
  [401, '{"error":{"message":"Wrong"}}', apiKey, 'refused the API key'],
  [401, '{"error":{"message":"Wrong"}}', undefined, 'none was sent. Enter one'],
  [403, '<html>Not allowed at work', apiKey, 'Ask whoever runs your network'],
  [404, 'Not found', apiKey, 'Check the base URL'],
  [200, '{"data":[]}', 'sk-abc…xyz', 'Copy the whole key'],
])('%i %s with the key %s says what to do', async ([status, body, key, advice]) => {
  const { origin } = await serveSite({ '/models': (_, response) => response.writeHead(status).end(body) })
  const sources = { ...(await keySources()), apiKey: key }
  await expect(listModels({ provider: 'openai-compatible', baseUrl: origin }, sources, signal)).rejects.toThrow(advice)
})
