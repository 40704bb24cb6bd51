import { expect, test, vi } from 'vitest'
import { MalformedReply } from '#main/agent/decider'
import { endpointDecider } from '#main/agent/endpoint-decider'
import { serveDecider } from '#test/support/decide-endpoint'
import { serveSite } from '#test/support/site'
import { situation, step } from './situation.ts'

const options = () => ({ signal: new AbortController().signal, onUsage: vi.fn(), onNotice: vi.fn() })
const never = () => new Promise<never>(() => {})

async function decide(url: string, seconds = 180) {
  return endpointDecider(url, seconds).decide(situation(), options())
}

test('posts the situation and reads the decision', async () => {
  const { url, requests } = await serveDecider(() => ({ type: 'back' }))
  const history = [step('e7'), { kind: 'takeover' }, { kind: 'message', text: 'I signed in' }] as const
  const decider = endpointDecider(`${url}/`, 180)
  const used = options()

  expect(await decider.decide(situation({ history, screenshot: 'AAAA', error: 'It is covered' }), used)).toEqual({
    action: { type: 'back' },
    reasoning: 'As scripted',
    progress: 50,
  })
  expect(requests).toEqual([
    {
      session_id: 'session-id',
      task_id: 'run-id',
      goal: 'Save the form',
      current_url: 'https://shop.example/',
      screenshot_base64: 'AAAA',
      observation: '- button "Save" [ref=e1]',
      previous_actions: [{ type: 'click', ref: 'e7' }],
      error: 'It is covered',
      messages: ['I signed in'],
      files: [],
    },
  ])
  expect(used.onUsage).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ modelCalls: 1 }))
})

test('goal_achieved does not replace the action', async () => {
  const { url } = await serveDecider(() => '{"action":{"type":"back"},"goal_achieved":true,"goal_progress":140}')

  expect(await decide(url)).toEqual({ action: { type: 'back' }, reasoning: '', progress: 100 })
})

test.for(['I would click it', '```json\n{"action":{"type":"back"}}\n```', '{"action":{"ty', '{"goal_achieved":true}'])(
  '%j is malformed',
  async (reply) => {
    await expect(decide((await serveDecider(() => reply)).url)).rejects.toBeInstanceOf(MalformedReply)
  },
)

test.for([
  ['at most 4 MB', () => JSON.stringify({ action: { type: 'back' }, reasoning: 'x'.repeat(5_000_000) })],
  ['at most 32 levels', () => `{"action":{"type":"complete","result":${'['.repeat(1e5)}${']'.repeat(1e5)}}}`],
] as const)('a reply is held to %s', async ([limit, reply]) => {
  const decision = decide((await serveDecider(reply)).url)

  await expect(decision).rejects.toBeInstanceOf(MalformedReply)
  await expect(decision).rejects.toThrow(limit)
})

test('asks again after a server error, but not after a refusal', async () => {
  const statuses = [503, 200, 401]
  const { origin } = await serveSite({
    '/api/agent-executor/decide': (_, response) =>
      response.writeHead(statuses.shift()!).end('{"action":{"type":"back"}}'),
  })

  expect(await decide(`${origin}/api`)).toMatchObject({ action: { type: 'back' } })
  await expect(decide(`${origin}/api`)).rejects.toThrow(`The decide endpoint at ${origin} answered with error 401`)
})

test('gives up when the time for a decision is over', async () => {
  await expect(decide((await serveDecider(never)).url, 1)).rejects.toThrow('did not answer within 1 s')
})

test('leaves off when aborted', async () => {
  const controller = new AbortController()
  const { url } = await serveDecider(() => {
    controller.abort(new Error('Take control'))
    return never()
  })
  const decider = endpointDecider(url, 180)

  await expect(decider.decide(situation(), { ...options(), signal: controller.signal })).rejects.toThrow('Take control')
})
