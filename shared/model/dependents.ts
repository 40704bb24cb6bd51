import { z } from 'zod'

/** Something that relies on what is about to be changed or removed. */
export const Dependent = z.object({
  kind: z.enum(['schedule', 'trigger', 'batch', 'routine', 'script', 'run']),
  name: z.string(),
  /** What becomes of it, in whole sentences. */
  effect: z.string(),
})
export type Dependent = z.infer<typeof Dependent>

export const titleOfDependent = ({ kind, name }: Omit<Dependent, 'effect'>): string => `The ${kind} “${name}”`
export const dependentInWords = (dependent: Dependent): string => `${titleOfDependent(dependent)}: ${dependent.effect}`

/** From an input's old name to its new one. */
export const Renames = z.record(z.string(), z.string())
export type Renames = z.infer<typeof Renames>

/** Letter case does not tell two inputs apart. */
export const isSameInput = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase()

/** The values under their inputs' new names. */
export function renamed<Value>(values: Record<string, Value>, renames: Renames): Record<string, Value> {
  const moved = Object.entries(values).map(([name, value]) => {
    const to = Object.entries(renames).find(([from]) => isSameInput(from, name))?.[1]
    return [to ?? name, value] as const
  })
  return Object.fromEntries(moved)
}
