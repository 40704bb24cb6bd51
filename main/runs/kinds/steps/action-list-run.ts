import type { ParsedAction } from '#main/actions/parse'
import type { Choice, Pilot, Result } from '#main/actions/pilot'
import type { ActionError } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import type { RunState } from '#shared/model/runs'
import { failed, succeeded } from '#shared/model/runs/endings'
import { rowsForResult } from '#shared/text/tables'
import { Run } from '../../core/run.ts'
import type { PilotParts } from '../../core/run-parts.ts'
import type { RunServices, RunSetup } from '../../core/run-setup.ts'

/** Takes fixed actions in their order, and fails at the first that does. */
class ListPilot implements Pilot {
  readonly #actions: ParsedAction[]
  readonly #options: PilotParts
  #done = 0
  #isInDoubt = false
  /** What the last `read`, `find` or `extract` came to. */
  #lookup: string | null = null

  constructor(actions: ParsedAction[], options: PilotParts) {
    this.#actions = actions
    this.#options = options
  }

  next(): Promise<Choice | RunState> {
    const parsed = this.#actions[this.#done]
    if (this.#isInDoubt) return Promise.resolve(this.#failure('It was cut short, and may have taken effect.'))
    const progress = Math.round((100 * this.#done) / this.#actions.length)
    return Promise.resolve(parsed ? { parsed, reasoning: '', progress } : succeeded(this.#lookup))
  }

  hear(turn: Turn, result: Result): RunState | undefined {
    const { record, pictures } = this.#options
    // A picture costs about as much as a step, so there is one only where somebody will want to look.
    if (result.status !== 'done' || result.effect.showPicture) pictures.takeBeside(turn, record.count)
    if ('error' in result) return this.#failure(result.error.message)
    this.#done++
    if (result.status === 'done') {
      const { lookup, read, rows } = result.effect
      return void (this.#lookup = rows
        ? JSON.stringify(rowsForResult(rows))
        : typeof read === 'string'
          ? read
          : (lookup ?? this.#lookup))
    }
    const { handover } = result
    if (handover.to === 'person') return { phase: 'needs_person', reason: handover.reason }
    return handover.to === 'failure' ? failed(handover.reason) : succeeded(handover.result ?? this.#lookup)
  }

  noteCutShort(): void {
    const last = this.#options.journal.events.findLast((event) => event.type === 'intent' || event.type === 'write')
    this.#isInDoubt = last?.type === 'write' || last?.commits !== undefined
  }

  noteSettled(happened: boolean): void {
    this.#isInDoubt = false
    if (happened) this.#done++
  }

  hearLate(error: ActionError): RunState {
    return failed(error.message)
  }

  noteOperator(): void {}

  #failure(reason: string): RunState {
    return failed(`Step ${this.#done + 1}, ${this.#actions[this.#done]?.action.type}: ${reason}`)
  }
}

/** A fleet's job of fixed steps. */
export class ActionListRun extends Run<ListPilot> {
  constructor(setup: RunSetup, services: RunServices) {
    super(setup, services, { createPilot: (parts) => new ListPilot(setup.actions ?? [], parts) })
  }
}
