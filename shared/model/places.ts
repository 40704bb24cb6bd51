import { z } from 'zod'

/** A step that holds others. That of a for each says at which item it is, from 0. */
export const Holder = z.object({ stepId: z.string(), item: z.int().optional() })
export type Holder = z.infer<typeof Holder>

/** Where a run is in its routine: a step, and the path of steps that leads to it, outermost first. */
export const Place = z.object({ stepId: z.string(), within: z.array(Holder).optional() })
export type Place = z.infer<typeof Place>

export function keyOfPlace({ stepId, within = [] }: Place): string {
  return JSON.stringify([...within.map((holder) => [holder.stepId, holder.item]), stepId])
}

export function isSamePlace(one: Place | undefined, other: Place | undefined): boolean {
  return one && other ? one.stepId === other.stepId && keyOfPlace(one) === keyOfPlace(other) : one === other
}

/** The id of the routine's own top-level step that the place is in. */
export const outermostOf = ({ stepId, within }: Place): string => within?.[0]?.stepId ?? stepId
