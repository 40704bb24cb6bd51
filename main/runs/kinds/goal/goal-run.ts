import { refuse } from '#shared/errors'
import type { RunState } from '#shared/model/runs'
import type { Finished } from '#shared/model/runs/endings'
import { Run } from '../../core/run.ts'
import type { RunServices, RunSetup } from '../../core/run-setup.ts'
import { noModel } from '../request.ts'
import { AgentPilot } from './agent-pilot.ts'

const NOT_RESTING = 'This run is not ready for a follow-up.'

/** An agent works toward a goal. The run may then rest for a while, with its browser open for a follow-up. */
export class GoalRun extends Run<AgentPilot> {
  /** From the end of a goal until a follow-up. */
  #restsAfter: Finished | undefined
  #restTimer: NodeJS.Timeout | undefined

  constructor(setup: RunSetup, services: RunServices) {
    const { spec, decider } = setup
    if (!decider) throw noModel()
    super(setup, services, { createPilot: (parts) => new AgentPilot(spec.goal, { ...parts, decider }), hasAgent: true })
  }

  /** Refuses a run of another kind. */
  static of(run: Run): GoalRun {
    return run instanceof GoalRun ? run : refuse(NOT_RESTING)
  }

  followUp(goal: string): Promise<void> {
    return this.commands.add(() => {
      if (this.state.phase !== 'resting') refuse(NOT_RESTING)
      const answer = this.state.result ?? this.state.error ?? undefined
      const { secrets, record, spec, loop } = this.parts
      const followUp = {
        goal: secrets.takeGiven(goal),
        earlier: record.followUp ?? secrets.takeGiven(spec.goal),
        answer,
      }
      this.journal.append({ type: 'follow_up', ...followUp })
      loop.tell({ kind: 'follow_up', ...followUp })
      this.#endRest()
      this.drive()
    })
  }

  /** However a rest ends, the run has ended as its goal did. */
  override end(ending: Finished): Promise<void> {
    return super.end(this.#restsAfter ?? ending)
  }

  /** After a takeover during its rest, a goal that had failed goes on from what the person has done. */
  protected override drive(): void {
    if (this.#restsAfter?.status === 'failed') this.#endRest()
    if (this.#restsAfter) this.reachEnding(this.#restsAfter)
    else super.drive()
  }

  protected override reachEnding(ending: Finished): void {
    // A correction that came after the agent's last decision is still about this goal.
    if (!this.#restsAfter && ending.status === 'succeeded' && this.parts.pilot.takeUnreadMessage()) return this.drive()
    const { restMinutes } = this.parts.spec
    if (!restMinutes) return super.reachEnding(ending)
    this.#restsAfter = ending
    this.enter({ ...ending, phase: 'resting' })
    this.#restTimer = setTimeout(() => void this.end(ending), restMinutes * 60_000)
    void this.parts.profile?.untilWanted().then((isWanted) => (isWanted && this.isResting ? this.stop() : undefined))
  }

  protected override enter(state: RunState): void {
    clearTimeout(this.#restTimer)
    super.enter(state)
  }

  #endRest(): void {
    this.#restsAfter = undefined
    this.parts.limits.renew()
  }
}
