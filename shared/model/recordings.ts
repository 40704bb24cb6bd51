import { z } from 'zod'
import { Action } from './actions.ts'
import { Description } from './descriptions.ts'
import { SeenValue } from './readings.ts'
import { Box } from './geometry.ts'
import { Mark } from './marks.ts'
import { TaughtWrite } from './runs/writes.ts'
import { MAX_STEPS } from './steps.ts'
import { Expectation } from './steps/action.ts'

/** A recording takes no more, and its last move then says so. */
export const MAX_MOVES = MAX_STEPS

/** What was put into a field whose content is never recorded. `secret` is one that is no part of signing in. */
export const SecretField = z.enum(['username', 'password', 'totp', 'secret'])
export type SecretField = z.infer<typeof SecretField>

/** What a click or a key in a list of suggestions or a calendar came to. */
export const Meaning = z.object({
  action: Action,
  /** The field that it filled. */
  target: Description.optional(),
  /** The `serial` of the first move that led up to it. */
  since: z.number(),
  /** That move was aimed at the field itself. */
  beganAtField: z.boolean().optional(),
  /** Another suggestion had the same name. */
  hasNamesakes: z.boolean().optional(),
})
export type Meaning = z.infer<typeof Meaning>

/** One thing that was done on a page, by the person or by the agent. Steps are distilled from these. */
export const Move = z.object({
  /** The step that is made of it gets the same. */
  id: z.string().optional(),
  /** Without a ref or coordinates. An upload's `files` are names, where the paths are not known. */
  action: Action,
  target: Description.optional(),
  to: Description.optional(),
  entry: SecretField.optional(),
  /** The page numbers the moves that are made in it, upwards. */
  serial: z.number().optional(),
  meant: Meaning.optional(),
  /** What the field held before it was typed into. */
  held: z.string().optional(),
  /** What a field of several lines held, if the person changed that in place and did not replace it. */
  edited: z.string().optional(),
  /** The tab's address before it, and once the page had answered. */
  url: z.string(),
  urlAfter: z.string(),
  expects: Expectation,
  /** What the field that was last typed into did, as this move left it. */
  reformatsOnLeaving: Expectation.shape.reformats,
  writes: z.array(TaughtWrite).optional(),
  /** The names of the files that it brought. */
  downloads: z.array(z.string()).optional(),
  /** What an `extract` read, by which later steps are linked to it. */
  read: z.union([z.string(), z.array(z.record(z.string(), z.string()))]).optional(),
  /** The values in the row or the block whose text it read. */
  inside: z.array(SeenValue).optional(),
})
export type Move = z.infer<typeof Move>

export const RawEvent = z.object({ at: z.number(), type: z.string(), detail: z.string() })
export type RawEvent = z.infer<typeof RawEvent>

/** A move of a demonstration, as Review shows it. */
export const RecordedMove = Move.extend({
  id: z.string(),
  /** By the page's own clock, in milliseconds since 1970. */
  at: z.number(),
  sentence: z.string(),
  /** The number of its picture, and where the target is in that. */
  keyframe: z.int().nullable(),
  box: Box.nullable(),
  /** The page's own events that were folded into it, such as focus and scroll. */
  raw: z.array(RawEvent),
  /** Why it cannot be replayed, if it cannot. */
  warning: z.string().optional(),
  /** It was not done on the page. The action then only names the kind of its step. */
  mark: Mark.optional(),
})
export type RecordedMove = z.infer<typeof RecordedMove>
