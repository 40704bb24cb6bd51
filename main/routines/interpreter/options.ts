import type { Turn } from '#main/browser/turn'
import type { LinkedProcedure, ParameterValues } from '#shared/model/routines'
import type { ReplaySpec } from '#shared/model/runs'
import type { Journal } from './progress.ts'
import type { Scripting, Stage } from './task.ts'

export interface ReplayerOptions {
  /** Absent for steps that belong to no routine. */
  routine: ReplaySpec | undefined
  inputs: ParameterValues
  /** At a step that cannot be done, it waits for the person instead of failing. */
  asksWhenLost: boolean
  wasRejectedFromPhone: () => boolean
  /** But not at a change that the site has refused. */
  failsWhenRefused: boolean
  procedure: LinkedProcedure
  journal: Journal
  agentFor: Stage['agentFor']
  scripting: Scripting
  customActions: Stage['customActions']
  places: Stage['places']
  filing: Stage['filing']
  tell: (message: string) => void
  /** Signs out, if the run has got its sign-in from the row before. Resolves to whether it had. */
  dropPassedSignIn: (turn: Turn) => Promise<boolean>
  isWatched: () => boolean
  /** The page is about to be acted on or left, by no decider's choice. */
  onLook: (turn: Turn, before: 'step' | 'end' | 'halt') => void
}
