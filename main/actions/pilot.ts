import type { ActionError } from '#main/browser/errors'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { Terms } from '#main/policy/policy'
import type { Place } from '#shared/events'
import type { RunState } from '#shared/runs'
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
}

/** How a choice went. */
export type Result = { sentence: string; before: Observation } & (
  | { status: 'done'; effect: Effect; after: Observation; wasIdle: boolean }
  | { status: 'handed_over'; handover: NonNullable<Effect['handover']> }
  /** `declined`: it never reached the page. `rejected`: the operator said no. */
  | { status: 'failed' | 'declined' | 'rejected'; error: ActionError }
)

/** Where a run's steps come from: an agent with a goal, or a routine. */
export interface Pilot {
  /** A state ends the stint. A choice that is not then heard of has been thrown away, or was cut short. */
  next(turn: Turn, observation: Observation): Promise<Choice | RunState>
  hear(turn: Turn, result: Result): Promise<RunState | undefined> | RunState | undefined
  /** The last choice was begun, and nobody knows how far it got. */
  noteCutShort?(): void
  /** The operator has sent a message, or has handed back. */
  noteOperator(did: 'message' | 'takeover'): void
}
