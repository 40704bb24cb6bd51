import { z } from 'zod'
import { quote } from '../../text/quote.ts'
import { Description } from '../descriptions.ts'
import type { Step, StepInput, Steps } from '../steps.ts'
import { ValueName } from '../values.ts'
import { filterInWords, ItemFilter } from './item-filter.ts'
import { StepBase, type StepKind, Words } from './kind.ts'

/** The rows of a list on the page. Each item is the text that tells its row from the others. */
export const PageRows = z.object({
  /** An element of any one row. */
  sample: Description,
  /** Only the rows that hold this text. */
  containing: z.string().trim().optional(),
})
export type PageRows = z.infer<typeof PageRows>

const Fields = StepBase.extend({
  kind: z.literal('for_each'),
  /** A list that has a name, such as `{{orders}}`, or rows of the page. */
  list: z.union([Words, PageRows]),
  /** The name by which its steps know the item. */
  as: ValueName.default('item'),
  ...ItemFilter.shape,
})

/** Takes its steps once for each item, each time starting from the page on which it began. */
export type ForEachStep = z.output<typeof Fields> & { steps: Step[] }

const RepeatFields = StepBase.extend({ kind: z.literal('repeat'), ...PageRows.shape })
type RepeatInput = z.input<typeof RepeatFields> & { steps: StepInput[] }
export type ForEachStepInput = (z.input<typeof Fields> & { steps: StepInput[] }) | RepeatInput

type Schema = z.ZodType<ForEachStep, ForEachStepInput> & z.core.$ZodTypeDiscriminable

export const forEachStepOf = (steps: Steps): Schema => Fields.extend({ steps })

/** A `repeat` is the short way to write a for each over rows of the page, which its steps know as `{{row}}`. */
export const repeatStepOf = (steps: Steps): Schema =>
  RepeatFields.extend({ steps })
    .transform(({ sample, containing, ...step }): ForEachStepInput => ({
      ...step,
      kind: 'for_each',
      list: { sample, ...(containing !== undefined && { containing }) },
      as: 'row',
    }))
    .pipe(forEachStepOf(steps))

export const forEachKind: StepKind<ForEachStep> = {
  sentence: ({ list, as, ...filter }) =>
    (typeof list === 'string'
      ? `For each ${as} in ${list}`
      : `Repeat for each row${list.containing ? ` that holds ${quote(list.containing)}` : ''}${as === 'row' ? '' : `, as ${as}`}`) +
    filterInWords(filter),
  holds: ['steps'],
  givesInside: ({ list, as }) => [{ name: as, type: typeof list === 'string' ? undefined : 'text' }],
}
