import type { Pilot } from '#main/actions/pilot'
import type { RecordedRun } from '#main/routines/record/recordings/demonstration'
import type { DemonstrationRequest } from '#shared/commands/recordings'
import { refuse } from '#shared/errors'
import { RunRequest, type RunState } from '#shared/model/runs'
import { succeeded } from '#shared/model/runs/endings'
import { Run } from '../../core/run.ts'
import type { RunServices, RunSetup } from '../../core/run-setup.ts'
import type { ResolvedRequest } from '../request.ts'

/** It is never asked for a step, since the person drives throughout. */
const NO_PILOT: Pilot = { next: () => Promise.resolve({ phase: 'paused' }), hear: () => undefined, noteOperator() {} }

export function resolveRecording(request: DemonstrationRequest): ResolvedRequest {
  const goal = `Recording at ${new URL(request.url).host}`
  return { ...RunRequest.parse({ ...request, goal }), kind: 'recording', isDemonstration: true }
}

/** One long takeover, in which the person shows a chore. */
export class RecordingRun extends Run implements RecordedRun {
  constructor(setup: RunSetup, services: RunServices) {
    super(setup, services, { createPilot: () => NO_PILOT })
  }

  /** Refuses a run of another kind. */
  static of(run: Run): RecordingRun {
    return run instanceof RecordingRun ? run : refuse('This run is not a recording.')
  }

  override start(): void {
    this.takeControl().catch(() => {})
  }

  /** All of it is recorded already, so there is no lesson to begin. */
  override takeControl(): Promise<void> {
    return super.takeControl()
  }

  override handBack(): Promise<void> {
    return this.commands.add(() => refuse('A recording has no agent to hand back to.'))
  }

  async finish(): Promise<void> {
    if (!this.isEnding) await this.commands.add(() => this.parts.takeovers.end()).catch(() => {})
    return this.end(succeeded(null))
  }

  protected override enter(state: RunState): void {
    super.enter(state.phase === 'takeover' ? { ...state, isRecorded: true } : state)
  }
}
