import { setTimeout as sleep } from 'node:timers/promises'
import { beforeEach, expect, test, vi } from 'vitest'
import { NeedsMending } from '#main/agent/decider'
import { endpointDecider } from '#main/agent/endpoint-decider'
import { openModel } from '#main/models/model'
import type { Provider } from '#shared/model/settings'
import { keySources } from '#test/support/key-sources'
import { type Failure, serveModel } from '#test/support/model-server'
import { serveSite } from '#test/support/site'
import { situation } from '../agent/situation.ts'

// The servers are real, and only the clock is not: a wait is over at once, and moves it on.
vi.mock('node:timers/promises', () => ({ setTimeout: vi.fn(async (ms: number) => void vi.advanceTimersByTime(ms)) }))
beforeEach(() => {
  vi.mocked(sleep).mockClear()
  vi.useFakeTimers({ toFake: ['performance'] })
  return () => vi.useRealTimers()
})

const CALL = { tool: 'click', args: '{}' }
const QUESTION = {
  instructions: 'The instructions',
  tools: [{ name: 'click', description: 'Clicks.', schema: { type: 'object', properties: {} } }],
  text: 'The page',
  image: null,
}
const QUOTA = 'You exceeded your current quota, please check your plan and billing details.'

const options = () => ({ signal: new AbortController().signal, onUsage() {}, onNotice: vi.fn() })
const waits = () => vi.mocked(sleep).mock.calls.map(([ms]) => ms!)
const total = (numbers: number[]) => numbers.reduce((sum, each) => sum + each, 0)
const googleQuota = (quotaId: string) => ({
  status: 'RESOURCE_EXHAUSTED',
  details: [{ violations: [{ quotaId }] }, { retryDelay: '26s' }],
})

async function failing(provider: Provider, failure: Failure, times = Infinity) {
  const { model, requests } = await serveModel(provider, (index) => (index < times ? failure : CALL))
  const opened = await openModel(model, { ...(await keySources()), apiKey: 'marker-api-key' })
  const told = options()
  return { requests, notices: told.onNotice.mock.calls, reply: opened.ask(QUESTION, told) }
}

test.for<[Provider, number, string, object?]>([
  ['anthropic', 400, 'Your credit balance is too low to access the Anthropic API.'],
  ['anthropic', 400, 'You have reached your specified workspace API usage limits.'],
  ['anthropic', 402, 'Check your payment details.', { type: 'billing_error' }],
  ['anthropic', 429, 'Monthly cap', { details: { error_code: 'enforced_spend_limit_reached' } }],
  ['openai', 429, QUOTA, { type: 'insufficient_quota', code: 'insufficient_quota' }],
  ['openai', 429, 'No credits remain', { code: 'credit_balance_exhausted' }],
  ['openai', 429, 'The API key is at its limit', { code: 'api_key_spend_limit_exceeded' }],
  ['google', 429, 'Your prepayment credits are depleted.'],
  ['google', 429, QUOTA, googleQuota('GenerateRequestsPerDayPerProjectPerModel-FreeTier')],
  ['openai-compatible', 402, 'Insufficient credits'],
  ['openai-compatible', 200, 'Insufficient credits', { code: 402 }],
])('%s, %i "%s": the account needs mending, at once', async ([provider, status, message, fields]) => {
  const { reply, requests } = await failing(provider, { status, message, fields })

  await expect(reply).rejects.toMatchObject({ flaw: 'account', message: expect.stringContaining(message) })
  expect(requests).toHaveLength(1)
})

test.for<[Provider, number, string, object?]>([
  ['anthropic', 429, 'This request would exceed your rate limit', { type: 'rate_limit_error' }],
  ['anthropic', 529, 'Overloaded', { type: 'overloaded_error' }],
  ['openai', 429, 'Rate limit reached. Add a payment method at /account/billing', { code: 'rate_limit_exceeded' }],
  ['openai', 500, 'The server had an error'],
  ['google', 429, QUOTA, googleQuota('GenerateRequestsPerMinutePerProjectPerModel-FreeTier')],
  ['google', 503, 'The model is overloaded'],
  ['openai-compatible', 408, 'Timed out'],
  ['openai-compatible', 200, 'The provider is down', { code: 502 }],
])('%s, %i "%s": passes after a wait', async ([provider, status, message, fields]) => {
  const { reply, notices } = await failing(provider, { status, message, fields }, 1)

  expect(await reply).toMatchObject({ tool: 'click' })
  expect(notices).toEqual([[expect.stringMatching(new RegExp(`${message}.* Trying again in [\\d.]+ s\\.$`))]])
})

test.for([
  [404, 'does not know the model'],
  [400, 'answered with error 400'],
] as const)('error %i is neither waited out nor left to the operator', async ([status, explanation]) => {
  const { reply } = await failing('openai', { status, message: 'No' })

  await expect(reply).rejects.toThrow(explanation)
  await expect(reply).rejects.not.toBeInstanceOf(NeedsMending)
  expect(waits()).toEqual([])
})

test('waits longer each time, says so each time, and turns to the operator after two minutes', async () => {
  const { reply, requests, notices } = await failing('anthropic', { status: 529, message: 'Overloaded' })

  await expect(reply).rejects.toBeInstanceOf(NeedsMending)
  await expect(reply).rejects.toThrow(/error 529: Overloaded\. This has gone on for [23] minutes/)
  for (const [index, ms] of waits().entries()) {
    const longest = Math.min(500 * 2 ** index, 30_000)
    expect(ms).toBeGreaterThanOrEqual(longest / 2)
    expect(ms).toBeLessThanOrEqual(longest)
  }
  expect([requests.length - 1, notices.length]).toEqual([waits().length, waits().length])
})

test('waits as long as it is asked to, unless that is past its patience', async () => {
  const limited = (after: string) => ({ status: 429, message: 'Slow down', headers: { 'retry-after': after } })
  const inAMinute = new Date(Date.now() + 60_000).toUTCString()
  for (const after of ['7', inAMinute, 'soon', '-5']) await (await failing('openai', limited(after), 1)).reply
  await (
    await failing('google', { status: 429, message: QUOTA, fields: googleQuota('PerMinute') }, 1)
  ).reply
  expect(waits()).toEqual([7000, expect.closeTo(57_000, -4), expect.closeTo(400, -3), expect.closeTo(400, -3), 26_000])

  await expect((await failing('openai', limited('3600'))).reply).rejects.toThrow('asks for a wait of 60 minutes')
})

test('a server that was never reached fails within seconds, and one that has gone is waited for', async () => {
  let isUp = false
  const { origin } = await serveSite({
    '/chat/completions': (request, response) =>
      isUp ? response.end('{"choices":[{"message":{"content":"Hello"}}]}') : request.socket.destroy(),
  })
  const model = await openModel({ provider: 'openai-compatible', name: 'any', baseUrl: origin }, await keySources())

  await expect(model.ask(QUESTION, options())).rejects.toMatchObject({ kind: 'failed' })
  expect(total(waits())).toBeLessThan(4000)
  isUp = true
  await model.ask(QUESTION, options())
  isUp = false
  await expect(model.ask(QUESTION, options())).rejects.toThrow(/could not be reached.*has gone on for/)
})

test('a decide endpoint that stays down fails within seconds', async () => {
  const { origin } = await serveSite({ '/agent-executor/decide': (_, response) => response.writeHead(503).end() })
  const told = options()

  await expect(endpointDecider(origin, 180).decide(situation(), told)).rejects.toMatchObject({
    kind: 'failed',
    message: `The decide endpoint at ${origin} answered with error 503: Service Unavailable.`,
  })
  expect(told.onNotice).toHaveBeenCalledTimes(3)
  expect(total(waits())).toBeLessThan(4000)
})
