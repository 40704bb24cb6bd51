import { z } from 'zod'
import { ActionError, unlessGone } from '#main/browser/errors'
import { showsText } from '#main/browser/observation/lookups'
import { quote } from '#shared/text/quote'
import { defineAction } from '../definition.ts'

const TEXT_MS = 15_000
const NOTHING_TO_WAIT_FOR = 'Give wait either ms or text.'

export const wait = defineAction({
  type: 'wait',
  description: 'Wait for ms milliseconds, or until the page shows text. Every action already waits for its own result.',
  fields: z.object({ ms: z.number().min(0).max(300_000).optional(), text: z.string().trim().min(1).optional() }),
  target: 'none',
  changes: 'nothing',
  category: 'wait',
  textFields: { text: 'text' },
  despiteDialog: true,
  sentence: ({ ms = 0, text }) => (text ? `Wait for ${quote(text)}` : `Wait ${ms / 1000} s`),
  async perform(turn, { ms, text }) {
    if (text === undefined) {
      if (ms === undefined) throw new ActionError(NOTHING_TO_WAIT_FOR)
      await turn.until(() => turn.tab.prompts.isBlocking, ms)
      return undefined
    }
    const forMs = ms || TEXT_MS
    if (await turn.keepLooking(() => showsText(turn, text).catch(unlessGone), { forMs })) return 'It is there.'
    throw new ActionError(`${quote(text)} did not appear within ${forMs / 1000} s.`)
  },
  replay: { isIdempotent: true },
  stepProblem: ({ action }) => (!action.text && typeof action.ms !== 'number' ? NOTHING_TO_WAIT_FOR : undefined),
  playwright: ({ action }, code) => [
    typeof action.text === 'string'
      ? `await checkText(page, ${code.text(action.text)})`
      : `await page.waitForTimeout(${Number(action.ms)})`,
  ],
})
