import { z } from 'zod'
import { ActionError, Blocked, unlessGone } from '#main/browser/errors'
import { showsText } from '#main/browser/observation/lookups'
import { defineAction } from './definition.ts'
import { quote } from './wording.ts'

const TEXT_MS = 15_000
const LOOK_EVERY_MS = 100

export const wait = defineAction({
  type: 'wait',
  description: 'Wait for ms milliseconds, or until the page shows text. Every action already waits for its own result.',
  fields: z.object({ ms: z.number().min(0).max(300_000).optional(), text: z.string().trim().min(1).optional() }),
  target: 'none',
  changes: 'nothing',
  despiteDialog: true,
  sentence: ({ ms = 0, text }) => (text ? `Wait for ${quote(text)}` : `Wait ${ms / 1000} s`),
  async perform(turn, { ms, text }) {
    const isBlocked = (): boolean => turn.tab.prompts.isBlocking
    if (text === undefined) {
      if (ms === undefined) throw new ActionError('Give wait either ms or text.')
      await turn.until(isBlocked, ms)
      return undefined
    }
    const patience = ms || TEXT_MS
    const deadline = performance.now() + patience
    while (!(await showsText(turn, text).catch(unlessGone))) {
      if (performance.now() > deadline)
        throw new ActionError(`${quote(text)} did not appear within ${patience / 1000} s.`)
      if (await turn.until(isBlocked, LOOK_EVERY_MS)) throw new Blocked()
    }
    return 'It is there.'
  },
})
