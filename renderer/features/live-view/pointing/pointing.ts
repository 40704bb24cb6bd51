import { create } from 'zustand'
import type { Box, Point } from '#shared/model/geometry'

/** The live view takes the next click for itself, to learn what the person means. */
export interface Pointing {
  /** Such as "Point at the value to read". */
  prompt: string
  /** Of what a click there would mean. */
  outline: (point: Point) => Promise<Box | null>
  /** If it rejects, the view says why, and the person can point again. */
  pick: (point: Point) => Promise<void>
}

export const usePointing = create<Pointing | null>(() => null)

export const startPointing = (pointing: Pointing): void => usePointing.setState(pointing, true)
export const stopPointing = (): void => usePointing.setState(null, true)
