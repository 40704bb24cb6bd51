import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { parseAction } from '#main/actions/parse'
import type { Situation } from '#main/agent/decider'
import { localDecider } from '#main/agent/local/local-decider'
import type { Host, ScriptProcess } from '#main/host'
import { ModelProcess } from '#main/models/local/model-process'
import type { Usage } from '#shared/model/runs'
import { situation } from '#test/main/agent/situation'
import { startModelProcess } from '#test/support/script-process'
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

test('a decision is a valid action on the page, costs nothing, and reuses the prefix of the last', async () => {
  const first = await decide({ goal: 'Book a table.', observation: '- link "Menu" [ref=e7]\n- button "Book" [ref=e8]' })
  expect(first).toMatchObject({ action: { type: 'click', ref: 'e8' }, usage: { costUsd: 0 } })
  const { usage } = await decide({})
  expect(usage.cachedTokens).toBeGreaterThan(usage.inputTokens * 0.9)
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
