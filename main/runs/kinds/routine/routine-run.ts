import type { Agent } from '#main/actions/pilot'
import { Places } from '#main/routines/filing/places'
import { calledRoutineOf } from '#main/routines/interpreter/position'
import { RunFiling } from '#main/routines/filing/run-filing'
import { Replayer } from '#main/routines/interpreter/replayer'
import { lessonOf, textsReadIn } from '#main/routines/record/lesson'
import type { Setting } from '#main/routines/record/showing/showing'
import { refuse } from '#shared/errors'
import { inputsOf, routineOf, type RunSpec, type RunState, statusOf } from '#shared/model/runs'
import { slotOf } from '#shared/model/slots'
import { Run } from '../../core/run.ts'
import type { PilotParts } from '../../core/run-parts.ts'
import type { RunServices, RunSetup } from '../../core/run-setup.ts'
import type { Lesson } from '../../core/takeovers.ts'
import { AgentPilot } from '../goal/agent-pilot.ts'

type RoutineSetup = RunSetup & Required<Pick<RunSetup, 'procedure'>>

const NOT_AT_A_STEP = 'This run does not wait at a step of a routine.'

const asksWhenLost = (spec: RunSpec): boolean => spec.kind === 'recording' || routineOf(spec)?.whenLost === 'ask'

function replayerOf(
  { procedure, decider, env = {}, login, batch }: RoutineSetup,
  { host, store, filing }: RunServices,
  parts: PilotParts,
): Replayer {
  const { runId, spec, journal, record, pictures, customActions, redactor } = parts
  const own = new RunFiling({
    filing,
    runId,
    spec,
    procedure,
    redactor,
    note: (happening) => journal.append(happening),
  })
  return new Replayer({
    routine: routineOf(spec),
    inputs: inputsOf(spec),
    asksWhenLost: asksWhenLost(spec),
    // Nobody is there to mend a row of a trigger's batch, and waiting would keep the others from being done.
    failsWhenRefused: batch !== undefined && spec.waitMinutes !== undefined,
    wasRejectedFromPhone: parts.wasRejectedFromPhone,
    procedure,
    journal,
    agentFor: decider && ((goal): Agent => new AgentPilot(goal, { ...parts, decider })),
    scripting: { host, env, signedInAt: () => login.origins },
    customActions,
    places: new Places({ redactor, filing, downloadFolder: store.downloadFolder(runId) }),
    filing: own,
    tell: (message) => parts.alerts.tell(message),
    dropPassedSignIn: (turn) => login.dropPassed(turn.workspace.tabs),
    isWatched: () => pictures.isWatched,
    onLook(turn, before) {
      // A picture takes longer than a step. The rows of a batch look alike, so one that has succeeded stands for the rest.
      const isTelling = before === 'halt' || (before === 'end' && !batch?.hasSucceeded)
      if (isTelling || pictures.isWatched) pictures.takeBeside(turn, record.count)
    },
  })
}

/** Replays a routine's steps. The operator can skip one that it waits at, or show how it is done. */
export class RoutineRun extends Run<Replayer> {
  /** While the person shows what to do about a missing row: the steps that need it. */
  #needingRow: string[] | undefined

  constructor(setup: RoutineSetup, services: RunServices) {
    super(setup, services, {
      createPilot: (parts) => replayerOf(setup, services, parts),
      isAttended: asksWhenLost(setup.spec),
    })
  }

  /** Refuses a run of another kind. */
  static of(run: Run): RoutineRun {
    return run instanceof RoutineRun ? run : refuse(NOT_AT_A_STEP)
  }

  skipStep(): Promise<void> {
    return this.commands.add(() => {
      const { state } = this
      if (state.phase !== 'needs_person' || (state.cause !== 'lost' && state.cause !== 'step')) refuse(NOT_AT_A_STEP)
      if (state.cause === 'step') this.parts.notify('You said that the step is done.')
      else this.journal.append({ type: 'notice', text: `You skipped a step. ${state.reason}`, isSkip: true })
      this.parts.pilot.skip({ isGivenUp: state.cause === 'lost' || undefined })
      this.drive()
    })
  }

  /** Records what to do, when the row is missing, in place of the steps from the lost one to this one. */
  teachMissingRow(lastStepId: string): Promise<void> {
    const ids = (this.state.phase === 'needs_person' && this.state.missingRow?.steps.map(({ id }) => id)) || []
    if (!ids.includes(lastStepId))
      refuse('This run does not wait for a row, or that step does not follow the one that needs it.')
    this.#needingRow = ids.slice(0, ids.indexOf(lastStepId) + 1)
    return this.takeControl({ teach: true })
  }

  protected override get setting(): Setting {
    const { current } = this.parts.pilot
    if (!current) return super.setting
    const { procedure, scope } = current.frame
    const slot = slotOf(procedure.steps, current.step)
    // The defaults of a routine that was called have been opened for the run.
    const parameters = procedure.parameters.map((each) => ({ ...each, default: null }))
    const { url, intent, steps } = procedure
    return { procedure: { url, intent, parameters, steps }, slot, values: { ...scope.own, ...scope.given } }
  }

  /** A lesson that was asked for takes the place of the step at which the routine waited. */
  protected override keepLesson({ moves, wasAskedFor }: Lesson): void {
    const { pilot } = this.parts
    const needingRow = this.#needingRow
    this.#needingRow = undefined
    const position = wasAskedFor ? pilot.current : undefined
    const fix = lessonOf(
      moves,
      position && {
        stepId: position.step.id,
        lastToNeedRow: needingRow?.at(-1),
        routine: calledRoutineOf(position.frame),
        values: position.frame.scope.allTexts(),
      },
    )
    if (fix) this.journal.append({ type: 'fix', fix })
    if (fix && position)
      for (let left = needingRow?.length ?? 1; left > 0; left--) pilot.skip({ read: textsReadIn(moves) })
  }

  protected override closePilot(): void {
    const { pilot } = this.parts
    pilot.close()
    pilot.filing
      .close(statusOf(this.state) === 'succeeded')
      .catch((error: unknown) => this.services.log.error({ err: error, runId: this.id }, 'A run did not end cleanly'))
  }

  protected override enter(state: RunState): void {
    super.enter(state.phase === 'takeover' && this.#needingRow ? { ...state, isForMissingRow: true } : state)
  }
}
