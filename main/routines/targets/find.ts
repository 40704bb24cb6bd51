import type { Turn } from '#main/browser/turn'
import type { Target } from '#shared/actions'
import { type Description, labelOf } from '#shared/descriptions'

export type Finding = { target: Target } | { problem: string; isAbsent: boolean }

export async function findTarget(
  _turn: Turn,
  description: Description,
  _values: Record<string, string>,
): Promise<Finding> {
  return { problem: `Nothing is like ${labelOf(description)}.`, isAbsent: true }
}
