import { z } from 'zod'
import * as lookups from '#main/browser/observation/lookups'
import { quote } from '#shared/text/quote'
import { defineAction } from '../definition.ts'

export const find = defineAction({
  type: 'find',
  description:
    'Search the whole page, on the screen or off it. The next observation shows the matches with their refs.',
  fields: z.object({ text: z.string().trim().min(1).max(500) }),
  target: 'none',
  changes: 'nothing',
  category: 'lookup',
  textFields: { text: 'text' },
  sentence: ({ text }) => `Look for ${quote(text)}`,
  perform: (turn, { text }) => lookups.find(turn, text),
})
