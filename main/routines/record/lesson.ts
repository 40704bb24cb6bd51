import type { RecordedMove } from '#shared/model/recordings'
import type { Fix, RoutineVersion } from '#shared/model/routines'
import { allSteps, type Step } from '#shared/model/steps'
import { everyText, rewriteStep, textsOfStep } from '../rewrite.ts'
import { fillAddress, fillText, namesIn, type Values } from '../templates.ts'
import { withMendedValues } from './corrections.ts'
import { stepsShown } from './showing/shown-steps.ts'

/** The step at which a routine waited. */
export interface Replaced {
  stepId: string
  /** Only if its row was missing, and the lesson is for that case. */
  lastToNeedRow?: string
  /** Only if the run had called it. */
  routine?: RoutineVersion
  values: Values
}

/**
 * What the person showed in a takeover, in place of the step at which a routine waited. Its values become templates
 * again, or every later run would act on this run's row.
 */
export function lessonOf(moves: RecordedMove[], replaced?: Replaced): Fix | undefined {
  const { steps } = stepsShown(withMendedValues(moves, Object.values(replaced?.values ?? {})), replaced?.values)
  if (steps.length === 0) return undefined
  const used = allSteps(steps).flatMap(textsOfStep).flatMap(namesIn)
  const values = Object.fromEntries(Object.entries(replaced?.values ?? {}).filter(([name]) => used.includes(name)))
  return { kind: 'lesson', stepId: null, ...replaced, steps, values }
}

/** The values that the person pointed at, by their names. Of a list they saw only a page, which serves no run. */
export function textsReadIn(moves: RecordedMove[]): Values {
  const entries = moves.flatMap(({ mark }) =>
    mark?.kind === 'step' && mark.step.kind === 'extract' && typeof mark.gave === 'string'
      ? [[mark.step.as, mark.gave]]
      : [],
  )
  return Object.fromEntries(entries)
}

/** The steps of a lesson with their values put back, for a routine that does not have those parameters. */
export function asTaught(steps: Step[], values: Values): Step[] {
  const filling = { ...everyText((text) => fillText(text, values)), address: (url: string) => fillAddress(url, values) }
  return steps.map((step) => (step.kind === 'sign_in' ? step : rewriteStep(step, filling)))
}
