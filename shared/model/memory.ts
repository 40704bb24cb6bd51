/** What a routine remembers from one run to the next. */

import { z } from 'zod'

/** An item that has been done, or what a watched value was. */
export const Memo = z.object({
  /** The id of its topic. */
  topic: z.string(),
  id: z.string(),
  /** Which item it is, and for a value, with which inputs it was read. */
  label: z.string(),
  value: z.object({ text: z.string(), digest: z.string() }).optional(),
})
export type Memo = z.infer<typeof Memo>

/** What one step remembers in one environment. */
export const Topic = z.object({
  id: z.string(),
  kind: z.enum(['items', 'values']),
  /** What tells the items apart, or the value that is watched, as the step has it. */
  subject: z.string(),
  environment: z.string().nullable(),
})
export type Topic = z.infer<typeof Topic>

export const Remembered = Topic.extend({
  count: z.int(),
  /** Newest first. */
  entries: z.array(z.object({ id: z.string(), label: z.string(), value: z.string().optional(), at: z.iso.datetime() })),
})
export type Remembered = z.infer<typeof Remembered>

/** The items that a run took for new, and that it did not get done. */
export const Undone = Topic.extend({ count: z.int(), entries: z.array(Memo.pick({ id: true, label: true })) })
export type Undone = z.infer<typeof Undone>

export function topicInWords({ kind, subject, environment }: Topic): string {
  const what = kind === 'items' ? `Items that are done, by ${subject}` : `The last value of ${subject}`
  return environment === null ? what : `${what}, in ${environment}`
}
