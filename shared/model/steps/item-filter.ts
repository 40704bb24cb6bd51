import { z } from 'zod'
import { Condition, conditionInWords } from '../conditions.ts'

/** Which items of a list a step takes. Its texts know each item by the name in the step's `as`. */
export const ItemFilter = z.object({
  where: Condition.optional(),
  /** Leaves out the items that an earlier run has done. `key` tells one from another, as `{{item.Number}}` does. */
  onlyNew: z.object({ key: z.string().trim().min(1, 'Say what tells the items apart').max(1000) }).optional(),
})
export type ItemFilter = z.infer<typeof ItemFilter>

/** As the end of a sentence. */
export function filterInWords({ where, onlyNew }: ItemFilter): string {
  return `${where ? ` where ${conditionInWords(where)}` : ''}${onlyNew ? `, only new ones by ${onlyNew.key}` : ''}`
}
