import { describe, expect, test, vi } from 'vitest'
import { INSTRUCTIONS } from '#main/agent/prompt/instructions'
import { ACT } from '#main/agent/prompt/tools'
import { openModel } from '#main/models/model'
import { findModelServers } from '#main/models/model-list'
import { listedPrice } from '#shared/model/prices'
import type { ModelChoice } from '#shared/model/settings'
import { keySources } from '#test/support/key-sources'
import { type Api, APIS, type Traits } from '#test/support/model-rules'
import { type Answer, serveModel } from '#test/support/model-server'
import { type Route, serveSite } from '#test/support/site'

const CALL = { tool: 'act', args: '{"actions":[{"type":"back"}]}' }
const CALLED = { tool: 'act', input: { actions: [{ type: 'back' }] } }
const image = Buffer.from('\xff\xd8\xff a picture', 'latin1').toString('base64')
const QUESTION = { instructions: INSTRUCTIONS, tools: [ACT], text: 'The page', image }

/** The agent's own question, to a server that gives these answers and then calls. */
async function asking(api: Api, answers: Answer[], traits: Traits = {}, price?: ModelChoice['price']) {
  const server = await serveModel(api, (index) => answers[index] ?? CALL, undefined, traits)
  const sources = await keySources()
  await sources.store.settings.update((settings) => ({ ...settings, model: { ...server.model, price } }))
  const model = await openModel(server.model, { ...sources, apiKey: 'marker-api-key' })
  const options = { signal: new AbortController().signal, onUsage: vi.fn(), onNotice: vi.fn() }
  return { ...server, ...options, ask: () => model.ask(QUESTION, options) }
}

describe.for(APIS)('%s', (api) => {
  test("takes the agent's request as it is", async () => {
    const { ask, objections } = await asking(api, [])
    expect(await ask()).toEqual(CALLED)
    expect(objections).toEqual([])
  })

  test('a model that takes no picture and cannot be forced is asked without, from then on', async () => {
    const { ask, objections, requests, onNotice } = await asking(api, [], {
      takesNoImages: true,
      refusesForcedCalls: true,
    })
    expect([await ask(), await ask()]).toEqual([CALLED, CALLED])
    expect(objections).toHaveLength(2)
    expect(JSON.stringify(requests[1]!.body)).toContain('There is no screenshot')
    expect(onNotice).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('takes no pictures'))
  })

  test('a model with short replies is not asked for long ones', async () => {
    expect(await (await asking(api, [], { mostOutputTokens: 4096 })).ask()).toEqual(CALLED)
  })

  test.for([CALL, { text: 'Well' }])('%j is not used when it is cut off or refused, and is paid for', async (reply) => {
    const { ask, onUsage } = await asking(api, [
      { ...reply, ending: 'cut off' },
      { ...reply, ending: 'refused' },
    ])
    expect(await ask()).toEqual({ problem: expect.stringContaining('cut off') })
    await expect(ask()).rejects.toThrow('test-model declined to answer')
    expect(onUsage).toHaveBeenCalledTimes(2)
  })
})

test.for<[Api, number, string, string]>([
  ['anthropic', 400, 'prompt is too long: 210000 tokens > 200000 maximum', 'too long for'],
  ['anthropic', 413, 'Request exceeds the maximum allowed number of bytes.', 'too long for'],
  ['openai', 400, 'Your input exceeds the context window of this model.', 'too long for'],
  ['google', 400, 'The input token count (9) exceeds the maximum number of tokens allowed (8).', 'too long for'],
  ['openai-compatible', 500, 'the request exceeds the available context size', 'too long for'],
  ['openai', 400, 'Invalid prompt: your prompt was flagged as potentially violating our usage policy', 'declined'],
  ['openai-compatible', 400, 'gemma3 does not support tools', 'cannot call tools'],
  ['openai-compatible', 404, 'No endpoints found that support tool use.', 'cannot call tools'],
])("%s's %i, %s, is explained and not repeated", async ([api, status, message, explanation]) => {
  const { ask, requests } = await asking(api, [{ status, message }])
  await expect(ask()).rejects.toThrow(explanation)
  expect(requests).toHaveLength(1)
})

test.for<[Api, string]>([
  ['anthropic', 'It said: cyber: It may do harm.'],
  ['google', 'It said: PROHIBITED_CONTENT'],
])('a refusal by %s comes with its stated cause', async ([api, cause]) => {
  await expect((await asking(api, [{ text: 'Well', ending: 'refused' }])).ask()).rejects.toThrow(cause)
})

test("Gemini's bare refusal of an argument is answered by one unforced request", async () => {
  const bare = { status: 400, message: 'Request contains an invalid argument.' }
  const { ask, requests } = await asking('google', [bare, CALL, bare])
  expect(await ask()).toEqual(CALLED)
  await expect(ask()).rejects.toThrow('invalid argument')
  expect(requests.map(({ body }) => JSON.stringify(body).includes('"mode":"ANY"'))).toEqual([true, false, false])
})

test("Groq's error for a malformed call is one bad reply", async () => {
  const fields = { code: 'tool_use_failed', failed_generation: '<function=act>credit balance is too low' }
  const { ask } = await asking('openai-compatible', [{ status: 400, message: 'Failed to call a function.', fields }])
  expect([await ask(), await ask()]).toEqual([{ problem: expect.stringContaining('no valid tool call') }, CALLED])
})

test("a response of OpenAI's that failed under status 200 is tried again", async () => {
  const failure = { status: 200, message: 'Oops', fields: { code: 'server_error' } }
  expect(await (await asking('openai', [failure])).ask()).toEqual(CALLED)
})

test('from GPT-5.6 on, only the instructions are written to the cache', async () => {
  const { ask, requests } = await asking('openai', [], { name: 'gpt-6-sol' })
  await ask()
  expect(requests[0]!.body).toMatchObject({
    prompt_cache_options: { mode: 'explicit' },
    input: [{ content: [{ prompt_cache_breakpoint: { mode: 'explicit' } }] }, { role: 'user' }],
  })
})

test.for<[Api, string, number | null, ModelChoice['price']?]>([
  ['anthropic', 'claude-sonnet-4-6', 500 * 3 + 100 * 3.75 + 400 * 0.3 + 50 * 15],
  ['openai', 'gpt-6-sol', 500 * 2 + 100 * 2.5 + 400 * 0.2 + 50 * 10],
  ['google', 'gemini-2.5-pro', 600 * 1.25 + 400 * 0.125 + 50 * 10],
  ['anthropic', 'claude-sonnet-4-6', 600 * 7 + 400 * 1 + 50 * 9, { input: 7, output: 9, cacheRead: 1 }],
  ['openai', 'gpt-5-unheard-of', null],
  ['openai', 'constructor', null],
  ['openai-compatible', 'gpt-5', null],
])('%s:%s costs %s millionths', async ([api, name, millionths, price]) => {
  const { ask, onUsage } = await asking(api, [{ ...CALL, cacheWrites: 100 }], { name }, price)
  await ask()
  const costUsd = millionths === null ? null : expect.closeTo(millionths / 1e6, 9)
  expect(onUsage).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ inputTokens: 1000, costUsd }))
})

test('a listed price may depend on the length of the request, and on the day', () => {
  const input = (name: string, tokens: number, day: string) =>
    listedPrice({ provider: 'google', name }, tokens, new Date(day))?.input
  expect([200_000, 200_001].map((tokens) => input('gemini-2.5-pro', tokens, '2026-12-31'))).toEqual([1.25, 2.5])
  expect(['2026-12-31', '2027-01-01'].map((day) => input('gemini-3.8-flash', 1, day))).toEqual([0.75, 1.5])
})

const listing =
  (...ids: string[]): Route =>
  (_, response) =>
    response.end(JSON.stringify({ object: 'list', data: ids.length > 0 ? ids.map((id) => ({ id })) : null }))

test('lists the models of the servers that answer, and passes over whatever else listens', async () => {
  const { origin } = await serveSite({
    '/full/models': listing('qwen3:8b', 'text-embedding-nomic-embed-text-v1.5'),
    '/empty/models': listing(),
    '/page/models': '<h1>Another program</h1>',
    '/reset/models': (request) => request.socket.destroy(),
    '/moved/models': (_, response) => response.writeHead(302, { location: '/full/models' }).end(),
  })
  const places = ['full/', 'empty', 'page', 'reset', 'moved', 'missing'].map((path) => `${origin}/${path}`)
  expect(await findModelServers(places)).toMatchObject([
    { baseUrl: places[0], models: ['qwen3:8b'] },
    { baseUrl: places[1], models: [] },
  ])
})
