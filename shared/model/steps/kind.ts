import { z } from 'zod'
import type { ValueType } from '../values.ts'

/** The fields that every step has. */
export const StepBase = z.object({
  /** Unique within a version, and the same from one version to the next. */
  id: z.string().min(1).max(64),
  /** Shown instead of the sentence that is made from it. */
  name: z.string().trim().max(200).optional(),
})

export const Words = z.string().trim().min(1).max(20_000)

/** The names of the fields in which a step can hold others. */
export const BRANCH_FIELDS = ['steps', 'otherwise'] as const

/** A value that steps can use as `{{name}}`. Its type is absent when only a run can tell. */
export interface NamedValue {
  name: string
  type?: ValueType
}

/** Every step has these, unless the routine gives the name to something else. They say when the run began. */
export const CLOCK_VALUES: NamedValue[] = [
  { name: 'today', type: 'date' },
  { name: 'now', type: 'text' },
]

/** What the window and the engine both know of a kind of step. The rest is in `main/routines/steps`. */
export interface StepKind<Own> {
  /** What it does, in words. */
  sentence(step: Own): string
  /** The fields that hold steps. */
  holds?: (typeof BRANCH_FIELDS)[number][]
  /** The value that later steps get from it. */
  gives?(step: Own): NamedValue | undefined
  /** The values that only its own steps have. With these, what those steps give ends with it too. */
  givesInside?(step: Own): NamedValue[]
}
