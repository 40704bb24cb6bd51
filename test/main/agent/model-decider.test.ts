import { expect, test } from 'vitest'
import { actions } from '#main/actions/registry'
import { createDecider } from '#main/agent/create-decider'
import { MalformedReply } from '#main/agent/decider'
import { INSTRUCTIONS } from '#main/agent/prompt/instructions'
import { ACT } from '#main/agent/prompt/tools'
import { Provider } from '#shared/model/settings'
import { keySources } from '#test/support/key-sources'
import { type Answer, serveModel } from '#test/support/model-server'
import { situation } from './situation.ts'

async function decide(answer: Answer, provider: Provider = 'openai-compatible') {
  const { model } = await serveModel(provider, () => answer)
  const decider = await createDecider({ kind: 'model', model }, { ...(await keySources()), apiKey: 'marker-api-key' })
  return decider.decide(situation(), { signal: new AbortController().signal, onUsage() {}, onNotice() {} })
}

test.for(Provider.options)('with %s, a call becomes a decision', async (provider) => {
  const actions = [{ type: 'click', ref: 'e1' }, { type: 'back' }]
  const args = JSON.stringify({ shortExplanation: 'It saves', plan: ['Save'], at: null, note: '', actions })

  expect(await decide({ tool: 'act', args }, provider)).toEqual({
    action: actions[0],
    further: [actions[1]],
    reasoning: 'It saves',
    progress: 0,
    entries: { plan: ['Save'] },
  })
})

test.for<Answer>([
  { tool: 'click', args: '{"ref":"e1","type":"fail"}' },
  { tool: 'act', args: JSON.stringify({ actions: '[{"type":"click","ref":"e1"}]', plan: 7 }) },
])('%j is a slip whose meaning is plain', async (answer) => {
  expect(await decide(answer)).toMatchObject({ action: { type: 'click', ref: 'e1' } })
})

test.for<[Answer, string]>([
  [{ text: 'I would click Save.' }, 'no tool call'],
  [{ text: '```json\n{"type":"click","ref":"e1"}\n```' }, 'no tool call'],
  [{ tool: 'act', args: '{"actions":[{"ref":"e' }, 'not valid JSON'],
  [{ tool: 'click', args: '["e1"]' }, 'not a JSON object'],
  [{ tool: 'act', args: '{"actions":[]}' }, 'actions'],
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

test('a model is told of every action, in few characters', () => {
  for (const { type } of actions) expect(INSTRUCTIONS).toContain(`\n- ${type}(`)
  expect(INSTRUCTIONS).toContain('- select(target, option): ')
  expect(INSTRUCTIONS.length + JSON.stringify(ACT).length).toBeLessThan(10_300)
})
