import { z } from 'zod'
import { type Step, stepsOfKind } from './steps.ts'

/** Something to know before a run is saved as a routine. */
export const Caveat = z.object({
  text: z.string(),
  /** The routine falls short of its goal by it, and so ends unconfirmed. */
  isShortfall: z.boolean(),
})
export type Caveat = z.infer<typeof Caveat>

/** The names of the lists that a routine reads, if it writes no spreadsheet yet. */
export function unwrittenLists(steps: Step[]): string[] {
  if (stepsOfKind(steps, 'write').length > 0) return []
  return [...new Set(steps.flatMap((step) => (step.kind === 'extract' && step.format === 'table' ? step.as : [])))]
}
