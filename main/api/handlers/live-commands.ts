import type { Run } from '#main/runs/core/run'
import { RoutineRun } from '#main/runs/kinds/routine/routine-run'
import type { Handlers } from '../handlers.ts'

type LiveCommand =
  | `runs.${'takeControl' | 'handBack' | 'message' | 'pause' | 'resume' | 'answerApproval' | 'skipStep' | 'settleDoubt'}`
  | `view.${'input' | 'copy'}`

/** What an operator does to a run while it goes on, here or on a worker. */
export function liveCommands(live: (runId: string) => Run): Pick<Handlers['commands'], LiveCommand> {
  return {
    'runs.takeControl': ({ runId, teach, lastToNeedRow }) =>
      teach && lastToNeedRow
        ? RoutineRun.of(live(runId)).teachMissingRow(lastToNeedRow)
        : live(runId).takeControl({ teach }),
    'runs.handBack': ({ runId, note }) => live(runId).handBack(note),
    'runs.message': ({ runId, text }) => live(runId).message(text),
    'runs.pause': ({ runId }) => live(runId).pause(),
    'runs.resume': ({ runId }) => live(runId).resume(),
    'runs.answerApproval': ({ runId, ...answer }, { onlyRunId }) =>
      live(runId).answerApproval({ ...answer, isFromLiveView: onlyRunId !== null }),
    'runs.skipStep': ({ runId }) => RoutineRun.of(live(runId)).skipStep(),
    'runs.settleDoubt': ({ runId, happened }) => live(runId).settleDoubt(happened),
    'view.input': ({ runId, input }) => live(runId).input(input),
    'view.copy': async ({ runId, cut }) => ({ text: await live(runId).copy(cut) }),
  }
}

export function liveStreams(live: (runId: string) => Run): Pick<Handlers['streams'], 'view.frames' | 'view.state'> {
  return {
    'view.frames': ({ runId }, signal) => live(runId).frames(signal),
    'view.state': ({ runId }, signal) => live(runId).viewStates(signal),
  }
}
