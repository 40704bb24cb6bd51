import { z } from 'zod'
import { defineAction } from '../definition.ts'

export const fail = defineAction({
  type: 'fail',
  description: 'End the run because the goal cannot be met, and say why.',
  fields: z.object({ reason: z.string().trim().min(1) }),
  target: 'none',
  changes: 'nothing',
  category: 'verdict',
  isAgentOnly: true,
  despiteDialog: true,
  sentence: () => 'Give up',
  perform: (_, { reason }) => Promise.resolve({ handover: { to: 'failure', reason } }),
})
