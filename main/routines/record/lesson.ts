import type { RecordedMove } from '#shared/model/recordings'
import type { Fix, Step } from '#shared/model/routines'
import { templating } from '../inputs/parameters.ts'
import { everyText, rewriteStep } from '../rewrite.ts'
import { fillAddress, fillText, type Values } from '../templates.ts'
import { stepsOfRecorded } from './distil.ts'
import { stepWithPlainBraces } from './plain-braces.ts'

/**
 * What the person showed in a takeover, in place of the step at which a routine waited. Its values become templates
 * again, or every later run would act on this run's row.
 */
export function lessonOf(moves: RecordedMove[], replaced?: { stepId: string; values: Values }): Fix | undefined {
  const rewriters = Object.entries(replaced?.values ?? {})
    .filter(([, value]) => value !== '')
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, value]) => templating(value, name))
  const steps = stepsOfRecorded(moves).map((step) => rewriters.reduce(rewriteStep, stepWithPlainBraces(step)))
  return steps.length > 0 ? { kind: 'lesson', stepId: replaced?.stepId ?? null, steps } : undefined
}

/** The steps of a lesson with their values put back, for a routine that does not have those parameters. */
export function asTaught(steps: Step[], values: Values): Step[] {
  const filling = { ...everyText((text) => fillText(text, values)), address: (url: string) => fillAddress(url, values) }
  return steps.map((step) => (step.kind === 'sign_in' ? step : rewriteStep(step, filling)))
}
