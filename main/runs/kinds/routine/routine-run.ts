import type { Agent } from '#main/actions/pilot'
import { Places } from '#main/routines/filing/places'
import { Replayer } from '#main/routines/interpreter/replayer'
import { lessonOf } from '#main/routines/record/lesson'
import { refuse } from '#shared/errors'
import { routineOf, type RunState } from '#shared/model/runs'
import { Run } from '../../core/run.ts'
import type { PilotParts } from '../../core/run-parts.ts'
import type { RunServices, RunSetup } from '../../core/run-setup.ts'
import type { Lesson } from '../../core/takeovers.ts'
import { AgentPilot } from '../goal/agent-pilot.ts'

type RoutineSetup = RunSetup & Required<Pick<RunSetup, 'procedure'>>

const NOT_AT_A_STEP = 'This run does not wait at a step of a routine.'

function replayerOf(
  { procedure, decider, env = {}, login }: RoutineSetup,
  { host, store, filing }: RunServices,
  parts: PilotParts,
): Replayer {
  const { runId, spec, journal, record, pictures, customActions, redactor } = parts
  return new Replayer({
    routine: routineOf(spec),
    procedure,
    journal,
    agentFor: decider && ((goal): Agent => new AgentPilot(goal, { ...parts, decider })),
    scripting: { host, env, signedInAt: () => login.origins },
    customActions,
    places: new Places({ redactor, routinesFolder: filing?.folder, downloadFolder: store.downloadFolder(runId) }),
    tell(message) {
      if (!spec.rehearse) host.notify({ runId, title: redactor.text(spec.goal), body: redactor.text(message) })
    },
    onLook: (turn) => pictures.takeBeside(turn, record.count),
  })
}

/** Replays a routine's steps. The operator can skip one that it waits at, or show how it is done. */
export class RoutineRun extends Run<Replayer> {
  constructor(setup: RoutineSetup, services: RunServices) {
    super(setup, services, {
      createPilot: (parts) => replayerOf(setup, services, parts),
      isAttended: routineOf(setup.spec)?.whenLost === 'ask',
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
      this.parts.pilot.skip()
      this.drive()
    })
  }

  /** A lesson that was asked for takes the place of the step at which the routine waited. */
  protected override keepLesson({ moves, wasAskedFor }: Lesson): void {
    const replaced = wasAskedFor ? this.parts.pilot.current : undefined
    const fix = lessonOf(moves, replaced)
    if (fix) this.journal.append({ type: 'fix', fix })
    if (fix && replaced) this.parts.pilot.skip()
  }

  protected override closePilot(): void {
    this.parts.pilot.close()
  }

  protected override enter(state: RunState): void {
    super.enter(state)
    this.#reportIfScheduled()
  }

  /** Nobody watches a scheduled run, so it says when it has failed, and when it has needed a fix. */
  #reportIfScheduled(): void {
    const { state, id: runId } = this
    const routine = routineOf(this.parts.spec)
    if (state.phase !== 'finished' || routine?.startedBy !== 'schedule') return
    const name = this.parts.redactor.text(routine.name)
    const notify = (title: string, body: string): void => this.services.host.notify({ runId, title, body })
    if (state.error) notify(`"${name}" did not finish`, state.error)
    else if (this.journal.events.some((event) => event.type === 'fix' && event.fix.kind === 'heal'))
      notify(`"${name}" has healed`, 'The site has changed. Look at the fix, and keep it.')
  }
}
