import type { ActionError } from '#main/browser/errors'
import type { Depth, Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { Terms } from '#main/policy/policy'
import type { Description } from '#shared/model/descriptions'
import type { Place } from '#shared/model/places'
import type { RunState } from '#shared/model/runs'
import type { Effect } from './definition.ts'
import type { ParsedAction } from './parse.ts'

/** The next action of a run. */
export interface Choice {
  parsed: ParsedAction
  reasoning: string
  /** 0 to 100. */
  progress: number
  place?: Place
  terms?: Terms
  /** It has been done before, and showed no need to go slowly. */
  isFamiliar?: boolean
  /** Its target, where that need not be described afresh. */
  description?: Description
}

/** How a choice went. */
export type Result = { sentence: string; before: Observation } & (
  | { status: 'done'; effect: Effect; after: Observation; wasIdle: boolean; hasWritten: boolean }
  | { status: 'handed_over'; handover: NonNullable<Effect['handover']> }
  /** `declined`: it never reached the page. `rejected`: the operator said no. */
  | { status: 'failed' | 'declined' | 'rejected'; error: ActionError }
)

/** A pilot that never asks for a new observation before it chooses. */
export interface Agent extends Pilot {
  next(turn: Turn, observation: Observation): Promise<Choice | RunState>
}

/** Asks for a new observation, in full, and to be asked again. */
export const LOOK_AGAIN = Symbol('look again')

/** Where a run's steps come from: an agent with a goal, a routine, or a program. */
export interface Pilot {
  /** How much of the page it needs, until it asks to look again. The default is all. */
  readonly depth?: Depth
  /** A state stops the driving. A choice that is not then heard of has been thrown away, or was cut short. */
  next(turn: Turn, observation: Observation): Promise<Choice | RunState | typeof LOOK_AGAIN>
  hear(turn: Turn, result: Result): Promise<RunState | undefined> | RunState | undefined
  /** The last choice was begun, and nobody knows how far it got. */
  noteCutShort?(): void
  /** The last choice waited for approval, and the operator has done something else than answer. */
  noteLapse?(): void
  /** The operator has said whether the last choice, which was in doubt, went through. */
  noteSettled?(happened: boolean): void
  /** A write has failed after the step that caused it had ended. A state stops the driving. */
  hearLate?(error: ActionError): RunState | undefined
  /** The operator has sent a message, or has handed back. */
  noteOperator(did: 'message' | 'takeover'): void
}
