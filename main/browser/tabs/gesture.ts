import { z } from 'zod'
import { Action } from '#shared/model/actions'
import { Description } from '#shared/model/descriptions'
import { Box } from '#shared/model/geometry'
import { Entry } from '#shared/model/recordings'
import { REFORMATS } from '#shared/text/alterations'

/** What the person does in one document while a recorder runs. It is sent as it begins, and again as it takes shape. */
export const Gesture = z.object({
  id: z.int(),
  /** When it began, in milliseconds since 1970. */
  at: z.number(),
  /** Null when it has come to nothing, or to nothing yet. */
  action: Action.nullable(),
  /** Its element, or all the boxes of a row that share a secret. */
  elements: z.array(z.int()),
  target: Description.optional(),
  to: Description.optional(),
  /** In the document's own viewport. */
  box: Box.optional(),
  on: z.boolean().optional(),
  /** What the field has made of the typing so far. */
  reformats: z.array(z.enum(REFORMATS)).optional(),
  /** As far as this one page can tell. */
  entry: Entry.optional(),
  warning: z.string().optional(),
  isUnderWay: z.boolean(),
  /** A secret is being entered, or what may yet turn out to be one. */
  isDelicate: z.boolean().optional(),
  /** It stands for the move before it too: the first click of two, or the click that opened a file chooser. */
  completesLast: z.boolean().optional(),
  /** It undoes an earlier choice in the same select. */
  replaces: z.boolean().optional(),
  /** A Tab that does no more than leave a field. */
  onlyLeavesField: z.boolean().optional(),
})
export type Gesture = z.infer<typeof Gesture>
