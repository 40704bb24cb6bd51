import type { Clock } from '#main/values/dates'
import type { Holder, Place } from '#shared/model/places'
import type { CalledRoutine, Procedure, RoutineVersion } from '#shared/model/routines'
import type { Step } from '#shared/model/steps'
import type { StopOutcome } from '#shared/model/steps/stop'
import type { Deferred, RoutineMemo } from '../filing/deferred.ts'
import type { Progress } from './progress.ts'
import type { Scope } from './scope.ts'

/** What the steps of one list run in: a routine, and the steps around them. */
export interface Frame {
  /** Absent for steps that belong to no routine. */
  routine: RoutineVersion | undefined
  procedure: Procedure
  /** All that the run may call. */
  called: CalledRoutine[]
  /** When the run began. Dates in words keep their meaning however late it is resumed. */
  clock: Clock
  scope: Scope
  within: Holder[]
  /** The label of the item of each for each around the steps, outermost first. */
  items: string[]
  deferred: Deferred
  /** What will be remembered of the item at hand, if it was taken because it is new. */
  newItem?: RoutineMemo
}

/** A step, at the moment when a run comes to it. */
export interface Position {
  step: Step
  place: Place
  frame: Frame
  /** The list that the step is in. */
  siblings: Step[]
  /** The page that it begins on, where that is not the one that the step before has left. */
  startsAt?: string
  /** How much of the run is done once this step is, from 0 to 1. */
  share: number
}

/** Why a list of steps has ended before its last. */
export type Exit = { kind: 'skip' } | { kind: 'stop'; outcome: StopOutcome; message?: string; isItemDone?: true }

/** Yields each position in turn, and goes on when the step there has been done. */
export type Walk = Generator<Position, Exit | undefined, void>

/** The path to a step of this frame. */
export function placeIn({ within }: Pick<Frame, 'within'>, stepId: string): Place {
  return within.length > 0 ? { stepId, within } : { stepId }
}

/** The frame's routine, unless it is the one that the run was started with. */
export function calledRoutineOf({ routine, called }: Frame): RoutineVersion | undefined {
  return called.some(({ id }) => id === routine?.id) ? routine : undefined
}

/** How many items the for each steps around a frame have not come to, in the whole run or in its own routine. */
export function itemsToCome({ within }: Frame, progress: Progress, reach: 'run' | 'routine'): number {
  let left = 0
  for (const [depth, { stepId, item = 0 }] of within.entries()) {
    const { rows, called } = progress.at(placeIn({ within: within.slice(0, depth) }, stepId))
    if (called && reach === 'routine') left = 0
    if (rows) left += rows.rows.length - item - 1
  }
  return left
}
