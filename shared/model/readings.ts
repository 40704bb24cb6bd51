/** What is read from a page: a value or a part of it, or a list with its columns. */

import { z } from 'zod'
import { quote } from '../text/quote.ts'
import { Description } from './descriptions.ts'
import { Box } from './geometry.ts'

/** What is kept in place of a target's whole text. With only `of`, it is all of the link or the address. */
export const Part = z.object({
  /** `link`: where the target leads. `address`: that of the page, which needs no target. */
  of: z.enum(['text', 'link', 'address']),
  /** Of an address, the value of this parameter of its query. */
  parameter: z.string().min(1).optional(),
  /** Of an address, this piece of its path: from 1, or from -1 for the last. */
  segment: z.int().optional(),
  /** Only what stands after, and before, these words. */
  after: z.string().min(1).optional(),
  before: z.string().min(1).optional(),
  /** It is a record's number, so a part with no digit in it, such as `new`, is not it. */
  hasDigits: z.boolean().optional(),
})
export type Part = z.infer<typeof Part>

export const Column = z.object({
  /** Its heading. In a list of cards, its label or its place in the card. */
  from: z.string().min(1),
  /** Its name in the rows. */
  as: z.string().trim().min(1).max(200),
  part: Part.optional(),
  /** Only some cards have it, so a day on which none does is no fault. */
  optional: z.boolean().optional(),
})
export type Column = z.infer<typeof Column>

export const Columns = z.array(Column).min(1).max(500)

export const PointedValue = z.object({
  target: Description,
  /** Empty when the page gives it none. */
  label: z.string(),
  text: z.string(),
  link: z.string().optional(),
  /** In the tab's viewport. */
  box: Box,
})
export type PointedValue = z.infer<typeof PointedValue>

export const PointedList = z.object({
  target: Description,
  columns: z.array(Column),
  /** The rows that the page has drawn, by the names in `columns`. `links` has the same shape, and only the cells that lead somewhere. */
  rows: z.array(z.record(z.string(), z.string())),
  links: z.array(z.record(z.string(), z.string())),
  /** How many rows the page says that there are in all. */
  stated: z.int().optional(),
  /** The control that seems to lead to more of them. */
  next: Description.optional(),
  box: Box,
})
export type PointedList = z.infer<typeof PointedList>

export const SeenValue = PointedValue.pick({ target: true, label: true, text: true })
export type SeenValue = z.infer<typeof SeenValue>

/** A list as it stood at an address. */
export const SeenList = PointedList.omit({ box: true }).extend({ url: z.string() })
export type SeenList = z.infer<typeof SeenList>

/** What there is to read at one element of a page. A cell is both a value and part of a list. */
export const Pointed = z.object({ value: PointedValue.optional(), list: PointedList.optional() })
export type Pointed = z.infer<typeof Pointed>

/** For sentences: `part 3 of the address of the page`. */
export function partInWords({ of, parameter, segment, after, before }: Part, owner: string): string {
  const whole = of === 'text' ? owner : of === 'link' ? `the link of ${owner}` : 'the address of the page'
  const piece =
    parameter !== undefined
      ? `${quote(parameter)} in ${whole}`
      : segment === undefined
        ? whole
        : `${segment === -1 ? 'the last part' : segment < 0 ? `part ${-segment} from the end` : `part ${segment}`} of ${whole}`
  const bounds = [after && `after ${quote(after)}`, before && `before ${quote(before)}`].filter(Boolean)
  return bounds.length > 0 ? `what stands ${bounds.join(' and ')} in ${piece}` : piece
}
