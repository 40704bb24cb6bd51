import { expect, test } from 'vitest'
import { actions } from '#main/actions/registry'
import { createDecider } from '#main/agent/create-decider'
import { MalformedReply } from '#main/agent/decider'
import { actionTools } from '#main/agent/tools'
import { Provider } from '#shared/settings'
import { keySources } from '#test/support/key-sources'
import { type Answer, serveModel } from '#test/support/model-server'
import { situation } from './situation.ts'

async function decide(answer: Answer, provider: Provider = 'openai-compatible') {
  const { model } = await serveModel(provider, () => answer)
  const decider = await createDecider({ kind: 'model', model }, { ...(await keySources()), apiKey: 'marker-api-key' })
  return decider.decide(situation(), { signal: new AbortController().signal, onUsage() {}, onNotice() {} })
}

test.for(Provider.options)("with %s and every action's tool, a call becomes a decision", async (provider) => {
  const args = '{"reasoning":"It saves","ref":"e1","selector":null,"type":"fail","progress":"40"}'

  expect(await decide({ tool: 'click', args }, provider)).toEqual({
    action: { type: 'click', ref: 'e1' },
    reasoning: 'It saves',
    progress: 40,
  })
})

test.for<[Answer, string]>([
  [{ text: 'I would click Save.' }, 'no tool call'],
  [{ text: '```json\n{"type":"click","ref":"e1"}\n```' }, 'no tool call'],
  [{ tool: 'click', args: '{"ref":"e' }, 'not valid JSON'],
  [{ tool: 'click', args: '["e1"]' }, 'not a JSON object'],
  [{ tool: 'teleport', args: '{}' }, 'no tool named "teleport"'],
])('%j is malformed', async ([answer, message]) => {
  const decision = decide(answer)

  await expect(decision).rejects.toBeInstanceOf(MalformedReply)
  await expect(decision).rejects.toThrow(message)
})

test('a reply that is too large is malformed', async () => {
  await expect(decide({ text: 'x'.repeat(5_000_000) })).rejects.toEqual(
    new MalformedReply('A reply may hold at most 4 MB.'),
  )
})

test('there is one lean tool for each action', () => {
  const tools = actionTools()

  expect(tools.map(({ name }) => name)).toEqual(actions.map(({ type }) => type))
  expect(JSON.stringify(tools).length).toBeLessThan(10_000)
})
