/** What the engine and the process that reads a PDF agree on. */

import { z } from 'zod'

export const LIMITS = { megabytes: 50, pages: 500, characters: 2_000_000, seconds: 30, memoryMegabytes: 1024 }

/** A run of text in one font. It is placed in points from the page's top left corner, with `y` at its baseline. */
export const Piece = z.object({
  text: z.string(),
  x: z.number(),
  y: z.number(),
  width: z.number(),
  size: z.number(),
  font: z.string(),
  /** It does not run from left to right, as a stamp or a note in the margin may not. */
  isSlanted: z.boolean(),
})
export type Piece = z.infer<typeof Piece>

/** `problem` follows the file's name in a sentence. */
export const Answer = z.union([z.object({ pages: z.array(z.array(Piece)) }), z.object({ problem: z.string() })])
export type Answer = z.infer<typeof Answer>
