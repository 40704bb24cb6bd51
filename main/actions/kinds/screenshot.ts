import { z } from 'zod'
import { defineAction } from '../definition.ts'

export const screenshot = defineAction({
  type: 'screenshot',
  description: 'Get a picture of the screen with the next observation, when the text is not enough.',
  fields: z.object({}),
  target: 'none',
  changes: 'nothing',
  category: 'lookup',
  despiteDialog: true,
  sentence: () => 'Look at the screen',
  perform: () => Promise.resolve({ showPicture: true }),
})
