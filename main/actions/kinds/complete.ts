import { z } from 'zod'
import { defineAction } from '../definition.ts'

const DOWNLOADS_MS = 10 * 60_000

export const complete = defineAction({
  type: 'complete',
  description: 'End the run once the page shows that the goal is met. result is the answer, or what was done.',
  // A decide endpoint may give its result as JSON of any shape.
  fields: z.object({
    result: z.preprocess((value) => (typeof value === 'string' ? value : JSON.stringify(value)), z.string()).optional(),
  }),
  target: 'none',
  changes: 'nothing',
  category: 'verdict',
  isAgentOnly: true,
  despiteDialog: true,
  sentence: () => 'Finish',
  async perform(turn, { result }) {
    await turn.until(() => !turn.workspace.downloads.isBusy, DOWNLOADS_MS)
    return { handover: { to: 'success', result: result ?? null } }
  },
})
