import { z } from 'zod'
import { ActionError } from '#main/browser/errors'
import { defineAction } from '../definition.ts'

export const tab = defineAction({
  type: 'tab',
  description: 'Switch to a tab by its number in the Tabs line, or close it.',
  fields: z.object({ index: z.int().min(0), close: z.boolean().optional() }),
  target: 'none',
  changes: 'view',
  despiteDialog: true,
  sentence: ({ index, close }) => `${close ? 'Close' : 'Switch to'} tab ${index}`,
  async perform(turn, { index, close }) {
    const { tabs } = turn.workspace
    const chosen = tabs.all[index]
    if (!chosen) throw new ActionError(`There is no tab ${index}. They are numbered from 0 to ${tabs.all.length - 1}.`)
    if (close && tabs.all.length === 1) throw new ActionError('The only tab cannot be closed.')
    turn.signal.throwIfAborted()
    turn.isUnsettled = true
    if (!close) return tabs.select(chosen)
    await chosen.page.close()
    return 'Closed it.'
  },
  playwright: ({ action }) => [
    `page = await switchTab(page, ${Number(action.index)}${action.close ? ', { close: true }' : ''})`,
  ],
})
