import type { CustomActions } from '#main/actions/custom/custom-actions'
import type { Agent, Choice, Result } from '#main/actions/pilot'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { Host } from '#main/host'
import type { Parameter, Step } from '#shared/model/routines'
import type { RunState } from '#shared/model/runs'
import type { Place, RunEvent, RunHappening } from '#shared/model/runs/events'

/** Why a step cannot be done, in words for the operator. The run then fails, or waits for them. */
export class Lost extends Error {}

/** With `isDetour`, it only leads to the page on which the step begins. */
export type Proposal = Pick<Choice, 'parsed' | 'terms'> & { reasoning?: string; isDetour?: true }

/** An action to take, a state to wait in, or the tasks that take this one's place: none, once it is done. */
export type Turnout = Proposal | RunState | Task[]

/** A step of a routine, or a part of one, as it is being carried out. Its methods may throw `Lost`. */
export interface Task {
  next(turn: Turn, observation: Observation): Promise<Turnout> | Turnout
  /** Without this, the task is done once its action is. Undefined: ask it for its next action. */
  hear?(turn: Turn, result: Result): Promise<RunState | Task[] | undefined> | RunState | Task[] | undefined
  /** Whether its action, having been cut short, is still to be done. Undefined: only the person can tell. */
  isStillToDo?(turn: Turn): boolean | undefined
  /** The person has handed back. It returns what takes this task's place. */
  afterTakeover?(): Task[]
  /** Its step has been skipped, or its run has ended. */
  /** Its action was cut short, and a write of that was never sent. */
  noteWithheld?(): void
  close?(): void
}

/** What scripts need of their run. */
export interface Scripting {
  host: Pick<Host, 'startScriptProcess'>
  /** The addresses of the run's environment. */
  env: Record<string, string>
  /** The origins at which the run is signed in by now. */
  signedInAt(): string[]
}

export interface ScriptStage extends Scripting {
  steps: Step[]
  place: Place
  events: RunEvent[]
}

/** What the tasks of one step work with. */
export interface Stage {
  /** Of the parameters, and of the row in a repeat. */
  values: Record<string, string>
  parameters: Parameter[]
  /** Null when the run has no decider. */
  agentFor: ((goal: string) => Agent) | null
  mayHeal: boolean
  /** The step is a sign-in, and so expects a sign-in page. */
  signsIn: boolean
  scripts: ScriptStage
  customActions: CustomActions
  note(happening: RunHappening): void
}
