/**
 * The order of a routine's steps. It touches neither the page nor the journal: where it goes after a step follows from what
 * that step has recorded. So walking a routine again over the same journal comes to the same places, with the same values.
 */

import type { Step } from '#shared/model/steps'
import type { Flow } from '../steps/definition.ts'
import { definitionOfStep } from '../steps/registry.ts'
import { type Frame, placeIn, type Position, type Walk } from './position.ts'
import type { Progress } from './progress.ts'

/** The part of the whole run, from 0 to 1, that some steps stand for. */
type Span = [from: number, to: number]

function partOf([from, to]: Span, index: number, count: number): Span {
  const size = (to - from) / count
  return [from + size * index, from + size * (index + 1)]
}

/** A step that has recorded nothing, because it was skipped or is still to come, runs none of the steps that it holds. */
export function* walk(steps: Step[], frame: Frame, progress: Progress, span: Span = [0, 1], startsAt?: string): Walk {
  for (const [index, step] of steps.entries()) {
    const place = placeIn(frame, step.id)
    const own = partOf(span, index, steps.length)
    const definition = definitionOfStep(step)
    const position: Position = { step, place, frame, siblings: steps, share: own[definition.runs ? 0 : 1] }
    yield index === 0 ? { ...position, startsAt } : position

    const flow: Flow = {
      frame,
      findings: progress.at(place),
      run: (inner, { item, ...changes } = {}) =>
        walk(
          inner,
          {
            ...frame,
            ...changes,
            within: [...frame.within, item ? { stepId: step.id, item: item.index } : { stepId: step.id }],
            items: item ? [...frame.items, item.label] : frame.items,
          },
          progress,
          item ? partOf(own, item.index, item.count) : own,
          item?.startsAt,
        ),
    }
    if (flow.findings.isGivenUp) frame.deferred.noteSkip()
    const exit = definition.runs ? yield* definition.runs(step, flow) : definition.after?.(step, flow)
    if (exit) return exit
  }
  return undefined
}
