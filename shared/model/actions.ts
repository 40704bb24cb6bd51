import { z } from 'zod'
import { Point } from './geometry.ts'

/** Any action, as it is journalled and shown. Each type's own fields are defined beside its handler. */
export const Action = z.looseObject({ type: z.string() })
export type Action = z.infer<typeof Action>

/** Where an action acts: one of these three. */
export const Target = z.object({
  ref: z.string().min(1).optional(),
  selector: z.string().min(1).optional(),
  coordinates: Point.optional(),
})
export type Target = z.infer<typeof Target>

export const MouseButton = z.enum(['left', 'middle', 'right'])
export type MouseButton = z.infer<typeof MouseButton>
