import { z } from 'zod'

/** Something to know before a run is saved as a routine. */
export const Caveat = z.object({
  text: z.string(),
  /** The routine falls short of its goal by it, and so ends unconfirmed. */
  isShortfall: z.boolean(),
})
export type Caveat = z.infer<typeof Caveat>
