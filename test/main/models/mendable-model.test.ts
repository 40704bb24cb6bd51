import { expect, test, vi } from 'vitest'
import { openMendableModel } from '#main/models/mendable-model'
import { NeedsMending } from '#main/models/needs-mending'
import type { ModelChoice } from '#shared/model/settings'
import { keySources } from '#test/support/key-sources'
import { type Answer, serveModel } from '#test/support/model-server'

const CALL = { tool: 'click', args: '{}' }
const REFUSED = { status: 401, message: 'Wrong key' }
const EMPTY = { status: 402, message: 'No credit' }
const QUESTION = {
  instructions: 'The instructions',
  tools: [{ name: 'click', description: 'Clicks.', schema: { type: 'object', properties: {} } }],
  text: 'The page',
  image: null,
}

/** A model with a key of the run's own, whose server gives these answers and then calls the tool. */
async function mendable(answers: Answer[], inSettings?: ModelChoice) {
  const sources = await keySources()
  const { model, requests } = await serveModel('openai', (index) => answers[index] ?? CALL)
  const choose = (choice: ModelChoice) => sources.store.settings.update((settings) => ({ ...settings, model: choice }))
  await choose(inSettings ?? model)
  // It stands in for a key in Settings, which comes from the same lookup.
  vi.stubEnv('OPENAI_API_KEY', 'the-engines-key')
  const opened = await openMendableModel(model, { ...sources, apiKey: 'the-runs-key' })
  return {
    model,
    choose,
    ask: () => opened.ask(QUESTION, { signal: new AbortController().signal }),
    keys: () => requests.map(({ key }) => key),
  }
}

test("the run's own key gives way once it has been refused", async () => {
  const { ask, keys } = await mendable([REFUSED])
  await expect(ask()).rejects.toBeInstanceOf(NeedsMending)
  await ask()
  await ask()

  expect(keys()).toEqual(['the-runs-key', 'the-engines-key', 'the-engines-key'])
})

test.for([
  [[EMPTY], ['the-runs-key', 'the-runs-key']],
  [
    [EMPTY, EMPTY],
    ['the-runs-key', 'the-runs-key', 'the-engines-key'],
  ],
] as const)('another account pays only if the first is still empty (%#)', async ([answers, expected]) => {
  const { ask, keys } = await mendable([...answers])
  await expect(ask()).rejects.toBeInstanceOf(NeedsMending)
  await ask()

  expect(keys()).toEqual(expected)
})

test("takes up a model chosen in Settings, survives a slip in it, and keeps the run's key from it", async () => {
  const { ask, choose } = await mendable([EMPTY])
  const other = await serveModel('openai', () => CALL)
  await expect(ask()).rejects.toBeInstanceOf(NeedsMending)

  await choose({ ...other.model, baseUrl: `${other.model.baseUrl}/slip` })
  await expect(ask()).rejects.toBeInstanceOf(NeedsMending)
  await choose({ ...other.model, provider: 'google' })
  await expect(ask()).rejects.toEqual(expect.objectContaining({ flaw: 'server' }))
  await choose(other.model)
  await ask()

  expect(other.requests).toMatchObject([{ key: 'the-engines-key' }])
})

test('a run that was given its model keeps it when Settings changed before the trouble', async () => {
  const other = await serveModel('openai', () => CALL)
  const { ask, choose, keys } = await mendable([CALL, EMPTY], other.model)
  await ask()
  await choose({ ...other.model, name: 'unrelated' })
  await expect(ask()).rejects.toBeInstanceOf(NeedsMending)
  await ask()

  expect([keys().length, other.requests.length]).toEqual([3, 0])
})
