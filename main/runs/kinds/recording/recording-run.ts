import type { RecorderOptions } from '#main/routines/record/capture/recorder'
import type { RecordedRun } from '#main/routines/record/recordings/demonstration'
import { blankSetting, type Setting, Showing } from '#main/routines/record/showing/showing'
import type { DemonstrationRequest } from '#shared/commands/recordings'
import { refuse } from '#shared/errors'
import { RunRequest, type RunState } from '#shared/model/runs'
import { failed, type Finished, succeeded } from '#shared/model/runs/endings'
import type { Run } from '../../core/run.ts'
import type { RunServices, RunSetup } from '../../core/run-setup.ts'
import type { ResolvedRequest } from '../request.ts'
import { RoutineRun } from '../routine/routine-run.ts'
import { ARRIVAL } from './lead-up.ts'

const NOT_REACHED =
  'The routine did not come to the place for the new steps, because a condition or an empty list led past it. Try other inputs.'

export function resolveRecording(request: DemonstrationRequest): ResolvedRequest {
  const goal = `Recording at ${new URL(request.url).host}`
  return { ...RunRequest.parse({ ...request, goal }), kind: 'recording', isDemonstration: true }
}

/** One long takeover, in which the person shows a chore. If they add to a routine, its earlier steps are played first. */
export class RecordingRun extends RoutineRun implements RecordedRun {
  /** Resolves when the steps that lead up to the recording have been played. */
  readonly arrived: Promise<void>
  #announceArrival!: () => void
  #isLeadingUp: boolean
  #showing: Promise<Showing> | undefined

  constructor(setup: RunSetup, services: RunServices) {
    super({ ...setup, procedure: setup.procedure ?? blankSetting(setup.spec.url).procedure }, services)
    this.#isLeadingUp = setup.procedure !== undefined
    this.arrived = new Promise((resolve) => (this.#announceArrival = resolve))
  }

  /** Refuses a run of another kind. */
  static override of(run: Run): RecordingRun {
    return run instanceof RecordingRun ? run : refuse('This run is not a recording.')
  }

  override start(): void {
    if (this.#isLeadingUp) super.start()
    else this.takeControl().catch(() => {})
  }

  record(options: RecorderOptions): Promise<Showing> {
    const setting = this.setting
    this.#isLeadingUp = false
    return (this.#showing = this.takeControl().then(async () => Showing.start(await this.session(), setting, options)))
  }

  get knownValues(): Setting['values'] {
    return this.parts.redactor.json(this.setting.values)
  }

  override showing(): Promise<Showing> {
    return this.#showing ?? super.showing()
  }

  /** There is no lesson to begin: all of it is recorded already, and the steps that lead up to it stay as they are. */
  override takeControl(): Promise<void> {
    return super.takeControl()
  }

  override handBack(): Promise<void> {
    if (this.#isLeadingUp) return super.handBack()
    return this.commands.add(() => refuse('A recording has no agent to hand back to.'))
  }

  async finish(): Promise<void> {
    if (!this.isEnding) await this.commands.add(() => this.parts.takeovers.end()).catch(() => {})
    return this.end(succeeded(null))
  }

  protected override reachEnding(ending: Finished): void {
    super.reachEnding(ending.status === 'succeeded' ? failed(NOT_REACHED) : ending)
  }

  protected override enter(state: RunState): void {
    if (state.phase === 'needs_person' && state.cause === 'step' && this.parts.pilot.current?.step.id === ARRIVAL.id)
      return this.#announceArrival()
    super.enter(state.phase === 'takeover' && !this.#isLeadingUp ? { ...state, isRecorded: true } : state)
  }
}
