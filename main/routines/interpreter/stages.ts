/** What a replay gives its steps to work with. */

import { childrenOf, type Step } from '#shared/model/steps'
import { Deferred } from '../filing/deferred.ts'
import { inputValues } from '../inputs/values.ts'
import { definitionOfStep, pageUseOf, signInOf } from '../steps/registry.ts'
import type { ReplayerOptions } from './options.ts'
import type { Frame, Position } from './position.ts'
import type { Progress } from './progress.ts'
import { Scope } from './scope.ts'
import { valuesOfStep } from './step-values.ts'
import type { Stage } from './task.ts'

const targetOf = (step: Step | undefined): Stage['nextTarget'] => step && definitionOfStep(step).target?.(step)

/** The next of its list that may do something on the page. */
export function stepAfter({ step, siblings }: Position): Step | undefined {
  const later = siblings.slice(siblings.indexOf(step) + 1)
  return later.find((each) => pageUseOf(each) !== 'unused' || childrenOf(each).length > 0)
}

export function firstFrameOf({ routine, inputs, procedure, journal }: ReplayerOptions): Frame {
  const clock = { now: new Date(journal.events[0]?.at ?? Date.now()), timeZone: routine?.timeZone }
  return {
    routine: routine && { id: routine.id, name: routine.name, version: routine.version },
    procedure,
    called: procedure.called ?? [],
    clock,
    scope: Scope.ofRoutine(inputValues(procedure.parameters, inputs), clock),
    within: [],
    items: [],
    deferred: new Deferred(),
  }
}

/** With `before`, it is for signing in again on the way to that position. */
export function stageAt(position: Position, options: ReplayerOptions, progress: Progress, before?: Position): Stage {
  const { routine, agentFor, scripting, customActions, places, filing, tell } = options
  const { step, place, frame } = position
  let values: Stage['values'] | undefined
  return {
    place,
    frame,
    get values() {
      return (values ??= before
        ? { ...before.frame.scope.allTexts(), ...frame.scope.allTexts() }
        : valuesOfStep(step, frame))
    },
    progress,
    nextTarget: targetOf(before?.step ?? stepAfter(position)),
    agentFor,
    mayHeal: routine?.heals ?? false,
    signsIn: before !== undefined || signInOf(step) !== undefined,
    scripting,
    customActions,
    places,
    filing,
    tell,
    note: (happening) => progress.note(happening),
  }
}
