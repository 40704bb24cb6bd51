import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { describe, expect, test, vi } from 'vitest'
import { openModel, testModel } from '#main/models/model'
import type { ModelChoice } from '#shared/model/settings'
import { keySources } from '#test/support/key-sources'
import { APIS } from '#test/support/model-rules'
import { serveModel } from '#test/support/model-server'
import { serveSite } from '#test/support/site'

const apiKey = 'marker-api-key'
const signal = new AbortController().signal
const CALL = { tool: 'click', args: '{"ref":"e1"}' }
const QUESTION = {
  instructions: 'The instructions',
  tools: [
    { name: 'click', description: 'Clicks.', schema: { type: 'object', properties: { ref: { type: 'string' } } } },
  ],
  text: 'The page',
  image: Buffer.from('\xff\xd8\xff a picture', 'latin1').toString('base64'),
}

const never = () => new Promise<never>(() => {})

async function open(choice: ModelChoice, decisionTimeoutSeconds = 180) {
  const sources = await keySources()
  await sources.store.settings.update((settings) => ({ ...settings, decisionTimeoutSeconds }))
  return openModel(choice, { ...sources, apiKey })
}

const tryOut = async (choice: ModelChoice) => testModel(choice, { ...(await keySources()), apiKey }, signal)

describe.for(APIS)('%s', (provider) => {
  test('sends the question and the key, and counts what the call used', async () => {
    const { model, requests } = await serveModel(provider, () => CALL)
    const onUsage = vi.fn()
    const priced = await open({ ...model, price: { input: 3, output: 20 } })

    expect(await priced.ask(QUESTION, { signal, onUsage })).toEqual({ tool: 'click', input: { ref: 'e1' } })
    expect(onUsage.mock.calls).toEqual([
      [{ modelCalls: 1, inputTokens: 1000, cachedTokens: 400, outputTokens: 50, costUsd: 0.004 }],
    ])
    expect(requests[0]!.key).toBe(apiKey)
    for (const part of [QUESTION.instructions, QUESTION.text, QUESTION.image, 'Clicks.']) {
      expect(JSON.stringify(requests[0]!.body)).toContain(part)
    }
  })

  test('prose is a problem, and still counts', async () => {
    const { model } = await serveModel(provider, () => ({ text: 'I would click it.' }))
    const onUsage = vi.fn()

    expect(await (await open(model)).ask(QUESTION, { signal, onUsage })).toEqual({
      problem: expect.stringContaining('no tool call'),
    })
    expect(onUsage).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ modelCalls: 1, costUsd: null }))
  })

  test.for([
    [provider === 'google' ? 400 : 401, 'API key not valid', /refused the API key.*_API_KEY.*API key not valid/],
    [404, 'No such model', /does not know the model "test-model"/],
  ] as const)('explains error %i', async ([status, message, explanation]) => {
    const { model } = await serveModel(provider, () => ({ status, message }))

    await expect(tryOut(model)).rejects.toMatchObject({
      kind: 'unavailable',
      message: expect.stringMatching(explanation),
    })
  })
})

test('Anthropic is asked to cache the instructions, and OpenAI not to keep the page', async () => {
  const anthropic = await serveModel('anthropic', () => CALL)
  const openai = await serveModel('openai', () => CALL)
  for (const { model } of [anthropic, openai]) await (await open(model)).ask(QUESTION, { signal })

  expect(anthropic.requests[0]!.body).toMatchObject({ system: [{ cache_control: { type: 'ephemeral' } }] })
  expect(openai.requests[0]!.body).toMatchObject({ store: false })
})

test('names a server that cannot be reached', async () => {
  const server = createServer((socket) => socket.resetAndDestroy())
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`

  await expect(tryOut({ provider: 'openai', name: 'any', baseUrl })).rejects.toThrow(
    new RegExp(`could not be reached.*${new URL(baseUrl).host}.*Check the address`),
  )
  server.close()
})

test('a key that was saved for another address is not sent, and not blamed', async () => {
  const { model, requests } = await serveModel('openai-compatible', () => ({ status: 401, message: 'Wrong key' }))
  const sources = await keySources()
  await sources.vault.apiKeys.set('openai-compatible', apiKey)

  await expect(testModel(model, sources, signal)).rejects.toThrow('none was sent. The saved key goes only to')
  expect(requests).toMatchObject([{ key: undefined }])
})

test('does not follow a redirect with the key', async () => {
  const elsewhere = await serveModel('anthropic', () => CALL)
  const { origin } = await serveSite({
    '/messages': (_, response) => response.writeHead(307, { location: `${elsewhere.model.baseUrl}/messages` }).end(),
  })

  await expect(tryOut({ ...elsewhere.model, baseUrl: origin })).rejects.toThrow('Check the base URL')
  expect(elsewhere.requests).toEqual([])
})

test('a wait is not charged to the time for a decision', async () => {
  const limited = { status: 429, message: 'Slow down', headers: { 'retry-after-ms': '1100' } }
  const { model } = await serveModel('anthropic', (index) => (index === 0 ? limited : CALL))
  const onNotice = vi.fn()

  expect(await (await open(model, 1)).ask(QUESTION, { signal, onNotice })).toMatchObject({ tool: 'click' })
  expect(onNotice.mock.calls).toEqual([['Anthropic is limiting requests (429): Slow down. Trying again in 1.1 s.']])
})

test('gives up when the time for a decision is over', async () => {
  const { model } = await serveModel('openai-compatible', never)

  await expect((await open(model, 1)).ask(QUESTION, { signal })).rejects.toThrow('did not answer within 1 s')
})

test.for([180, 3600])('with %i seconds to decide, answers, and leaves off when aborted', async (seconds) => {
  const controller = new AbortController()
  const { model } = await serveModel('openai-compatible', (index) => {
    if (index === 0) return CALL
    controller.abort(new Error('Take control'))
    return never()
  })
  const opened = await open(model, seconds)

  expect(await opened.ask(QUESTION, { signal: controller.signal })).toMatchObject({ tool: 'click' })
  await expect(opened.ask(QUESTION, { signal: controller.signal })).rejects.toThrow('Take control')
})

test('the connection test passes only a model that calls the tool', async () => {
  const { model } = await serveModel('openai-compatible', (index) =>
    index === 0 ? { tool: 'confirm', args: '{"ok":true}' } : { text: 'Hello' },
  )

  await tryOut(model)
  await expect(tryOut(model)).rejects.toThrow('made no tool call')
})
