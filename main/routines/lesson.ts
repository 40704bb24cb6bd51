import type { Move } from '#shared/recordings'
import type { Fix } from '#shared/routines'
import { stepsOf } from './distil.ts'
import { templating } from './parameters.ts'
import { rewriteStep } from './rewrite.ts'
import type { Values } from './templates.ts'

/**
 * What the person showed in a takeover, in place of the step at which a routine waited. Its values become templates
 * again, or every later run would act on this run's row.
 */
export function lessonOf(moves: Move[], replaced?: { stepId: string; values: Values }): Fix | undefined {
  const rewriters = Object.entries(replaced?.values ?? {})
    .filter(([, value]) => value !== '')
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, value]) => templating(value, name))
  const steps = stepsOf(moves).map((step) => rewriters.reduce(rewriteStep, step))
  return steps.length > 0 ? { kind: 'lesson', stepId: replaced?.stepId ?? null, steps } : undefined
}
