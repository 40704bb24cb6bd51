import { z } from 'zod'
import { ActionError } from '#main/browser/errors'
import { defineAction } from '../definition.ts'

export const back = defineAction({
  type: 'back',
  description: 'Go back to the previous page of this tab.',
  fields: z.object({}),
  target: 'none',
  changes: 'page',
  category: 'navigation',
  sentence: () => 'Go back',
  stakes: async (_, __, turn) => ({ opens: (await turn.wait(turn.tab.neighbour(-1)))?.url }),
  async perform(turn) {
    if (!(await turn.touch(() => turn.tab.go(-1)))) throw new ActionError('This tab has no earlier page.')
  },
  mayWrite: () => false,
  playwright: () => ['await page.goBack()'],
})
