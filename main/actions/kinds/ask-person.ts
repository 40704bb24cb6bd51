import { z } from 'zod'
import { defineAction } from '../definition.ts'

export const askPerson = defineAction({
  type: 'ask_person',
  description:
    'Wait for the person: to sign in, pass a CAPTCHA or consent screen, or answer a question. Say what they should do.',
  fields: z.object({ reason: z.string().trim().min(1).max(2000) }),
  target: 'none',
  changes: 'nothing',
  isAgentOnly: true,
  despiteDialog: true,
  sentence: () => 'Ask for help',
  perform: (_, { reason }) => Promise.resolve({ report: reason, handover: { to: 'person', reason } }),
})
