import { z } from 'zod'
import { allSteps, sentenceOf, Step } from './steps.ts'
import { Value } from './values.ts'

/** What the person adds between their moves, because no click or key can show it. */
export const Mark = z.discriminatedUnion('kind', [
  /** `gave` is the value that it has read. Of a list, that is the rows which the page showed, and `unticked` their other cells. */
  z.object({ kind: z.literal('step'), step: Step, gave: Value.optional(), unticked: Value.optional() }),
  /** The moves that follow are inside this step. Those of a for each are done once, for `item`. */
  z.object({ kind: z.literal('begin'), step: Step, item: Value.optional() }),
  z.object({ kind: z.literal('end'), step: Step }),
])
export type Mark = z.infer<typeof Mark>

export function sentenceOfMark({ kind, step }: Mark): string {
  if (kind !== 'end')
    return allSteps([step])
      .map((each) => each.name || sentenceOf(each))
      .join('. ')
  return step.kind === 'for_each' ? `That is all for each ${step.as}` : 'That is all for this case'
}
