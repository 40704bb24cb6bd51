import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { parseAction } from '#main/actions/parse'
import type { Situation } from '#main/agent/decider'
import { localDecider } from '#main/agent/local-decider'
import type { Host, ScriptProcess } from '#main/host'
import { ModelProcess } from '#main/models/local/model-process'
import type { Usage } from '#shared/runs'
import { situation } from '#test/main/agent/situation'
import { testEngine } from '#test/main/api/engine'
import { startModelProcess } from '#test/support/script-process'
import { serveSite } from '#test/support/site'
import { needsSmallModel, SMALL_MODEL } from '#test/support/small-model'
import { temporaryFolder } from '#test/support/temporary-folder'

needsSmallModel()

const NEVER = new AbortController().signal
const SAY_OK = { instructions: '', examples: [], question: 'Ready?', form: { grammar: 'root ::= "OK"' } }

const shared = new ModelProcess({ startModelProcess })
afterAll(() => shared.stop())

async function decide(changes: Partial<Situation>, signal = NEVER) {
  const usages: Usage[] = []
  const decider = localDecider((prompt, timed) => shared.ask(SMALL_MODEL, prompt, timed), 60)
  const options = { signal, onUsage: (usage: Usage) => usages.push(usage), onNotice() {} }
  const { action } = await decider.decide(situation(changes), options)
  return { action: parseAction(action, []).action, usage: usages[0]! }
}

test('it drives a browser to the end of a goal, for nothing, and is not taken as proof', async () => {
  const [{ client }, site] = await Promise.all([
    testEngine(),
    serveSite({
      '/': '<a href="/shop">Shop</a> <a href="/contact">Contact</a>',
      '/contact': '<h1>Contact</h1><script>report("contact")</script>',
    }),
  ])
  const model = { provider: 'local', name: SMALL_MODEL } as const
  const request = { goal: 'Go to the contact page.', url: site.url, decider: { kind: 'model', model } } as const
  const events = (await Array.fromAsync(client.watch('runs.events', await client.call('runs.start', request)))).flat()

  expect(site.reports).toEqual(['contact'])
  expect(events.at(-1)).toMatchObject({ state: { status: 'succeeded', verified: false } })
  const [first, second] = events.flatMap((event) => (event.type === 'usage' ? event.usage : []))
  expect(first).toMatchObject({ cachedTokens: 0, costUsd: 0 })
  expect(second!.cachedTokens).toBeGreaterThan(second!.inputTokens * 0.8)
})

test('an abort ends a decision, and the next is answered', async () => {
  const stop = new AbortController()
  const deciding = decide({}, stop.signal)
  stop.abort(new Error('Taken over'))
  await expect(deciding).rejects.toThrow('Taken over')
  expect((await decide({})).action).toMatchObject({ type: 'click', ref: 'e1' })
})

test('a page that is too long is cut, and a goal that is too long is refused', async () => {
  const observation = Array.from({ length: 600 }, (_, index) => `- button "Seat ${index}" [ref=e${index}]`).join('\n')
  const { action, usage } = await decide({ goal: 'Choose seat 3.', observation })
  expect(usage.inputTokens).toBeLessThan(2048)
  expect(observation).toContain(`[ref=${String(action.ref)}]`)
  await expect(decide({ goal: 'Save it. '.repeat(2000) })).rejects.toThrow('The goal is too long')
})

test('a reply can be held to a JSON Schema', async () => {
  const schema = { type: 'object', properties: { isReady: { type: 'boolean' } } }
  const answer = await shared.ask(SMALL_MODEL, { ...SAY_OK, form: { schema } }, NEVER)
  expect(answer.kind === 'reply' && JSON.parse(answer.text)).toEqual({ isReady: expect.any(Boolean) })
})

test('a file that is no model is named', async () => {
  const path = join(await temporaryFolder(), 'notes.gguf')
  await writeFile(path, 'These are notes, and no model.')
  await expect(shared.ask(path, SAY_OK, NEVER)).rejects.toThrow(`${path} could not be loaded as a model`)
})

test('a process that crashes is started again, and one that is idle is ended', async () => {
  const started: ScriptProcess[] = []
  let exits = 0
  const start: Host['startModelProcess'] = ({ onMessage, onExit }) => {
    started.push(startModelProcess({ onMessage, onExit: (code) => (exits++, onExit(code)) }))
    return started.at(-1)!
  }
  const own = new ModelProcess({ startModelProcess: start }, 0)
  onTestFinished(() => own.stop())
  const asking = own.ask(SMALL_MODEL, SAY_OK, NEVER)
  started[0]!.kill()
  expect(await asking).toMatchObject({ text: 'OK' })
  await expect.poll(() => exits).toBe(2)
})
