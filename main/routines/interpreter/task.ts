import type { CustomActions } from '#main/actions/custom/custom-actions'
import type { Agent, Choice, LOOK_AGAIN, Result } from '#main/actions/pilot'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { Host } from '#main/host'
import type { Description } from '#shared/model/descriptions'
import type { RunState } from '#shared/model/runs'
import type { RunHappening } from '#shared/model/runs/events'
import type { Places } from '../filing/places.ts'
import type { RunFiling } from '../filing/run-filing.ts'
import type { Values } from '../templates.ts'
import type { Position } from './position.ts'
import type { Progress } from './progress.ts'

/** Why a step cannot be done, in words for the operator. The run then fails, or waits for them. */
export class Lost extends Error {}

export type Proposal = Pick<Choice, 'parsed' | 'terms' | 'isFamiliar' | 'description'> & {
  reasoning?: string
  /** It only gets the page ready for its step, and is no part of that. */
  isDetour?: true
}

/** An action to take, a state to wait in, or the tasks that take this one's place: none, once it is done. */
export type NextMove = Proposal | RunState | Task[] | typeof LOOK_AGAIN

/** A step of a routine, or a part of one, as it is being carried out. Its methods may throw `Lost`. */
export interface Task {
  /** It does without a full observation, or asks for one itself. */
  readonly needsNoObservation?: boolean
  next(turn: Turn, observation: Observation): Promise<NextMove> | NextMove
  /** Without this, the task is done once its action is. Undefined: ask it for its next action. */
  hear?(turn: Turn, result: Result): Promise<RunState | Task[] | undefined> | RunState | Task[] | undefined
  /** Whether its action, having been cut short, is still to be done. Undefined: only the person can tell. */
  isStillToDo?(turn: Turn): boolean | undefined
  /** The person has handed back. It returns what takes this task's place. */
  afterTakeover?(): Task[]
  /** Its action was cut short, and a write of that was never sent. */
  noteWithheld?(): void
  /** Releases what it holds. If it is asked for its next action after that, it starts over. */
  close?(): void
}

/** A task that takes no action. */
export function instantTask(work: (turn: Turn) => Promise<void> | void): Task {
  return {
    async next(turn) {
      await work(turn)
      return []
    },
    isStillToDo: () => true,
  }
}

/** What scripts need of their run. */
export interface Scripting {
  host: Pick<Host, 'startScriptProcess'>
  /** The addresses of the run's environment. */
  env: Record<string, string>
  /** The origins at which the run is signed in by now. */
  signedInAt(): string[]
}

/** What the tasks of one step work with. */
export interface Stage extends Pick<Position, 'place' | 'frame'> {
  /** The text of each `{{name}}` in the step. Throws `Lost` if one of them has none that can be used. */
  readonly values: Values
  progress: Progress
  /** That of the next step, by which a sign-in can tell that it has got in. */
  nextTarget: Description | undefined
  /** Null when the run has no decider. */
  agentFor: ((goal: string) => Agent) | null
  mayHeal: boolean
  /** The step is a sign-in, and so expects a sign-in page. */
  signsIn: boolean
  scripting: Scripting
  customActions: CustomActions
  places: Places
  filing: RunFiling
  /** Notifies the operator. */
  tell(message: string): void
  note(happening: RunHappening): void
}
