import type { Run } from '../core/run.ts'
import type { RunServices, RunSetup } from '../core/run-setup.ts'
import { GoalRun } from './goal/goal-run.ts'
import { ProgramRun } from './program/program-run.ts'
import { RecordingRun } from './recording/recording-run.ts'
import { RoutineRun } from './routine/routine-run.ts'
import { ActionListRun } from './steps/action-list-run.ts'

function runOfKind(setup: RunSetup, services: RunServices): Run {
  const { spec, procedure } = setup
  switch (spec.kind) {
    case 'goal':
      return new GoalRun(setup, services)
    case 'routine':
    case 'steps':
      // Steps that a program gives are replayed as an unsaved routine. A fleet's job may have bare actions instead.
      return procedure ? new RoutineRun({ ...setup, procedure }, services) : new ActionListRun(setup, services)
    case 'program':
      return new ProgramRun(setup, services, spec.idleMs)
    case 'recording':
      return new RecordingRun(setup, services)
  }
}

/** Makes the run that the spec's kind calls for, and starts it. */
export function createRun(setup: RunSetup, services: RunServices): Run {
  const run = runOfKind(setup, services)
  run.start()
  return run
}
