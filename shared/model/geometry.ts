import { z } from 'zod'

/** Everything here is in CSS pixels of the page's viewport. */
export const Point = z.object({ x: z.number(), y: z.number() })
export type Point = z.infer<typeof Point>

export const Size = z.object({ width: z.number(), height: z.number() })
export type Size = z.infer<typeof Size>

export const Box = z.object({ ...Point.shape, ...Size.shape })
export type Box = z.infer<typeof Box>
