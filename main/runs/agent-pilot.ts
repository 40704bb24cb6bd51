import type { CustomActions } from '#main/actions/custom/custom-actions'
import type { Agent, Choice, Result } from '#main/actions/pilot'
import type { Decider, Situation } from '#main/agent/decider'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import { failed, succeeded } from '#shared/endings'
import type { RunSpec, RunState } from '#shared/runs'
import { Circles } from './circles.ts'
import { consult } from './consultation.ts'
import type { Journal } from './journal.ts'
import type { Pictures } from './pictures.ts'
import type { StepRecord } from './step-record.ts'

/** After this many steps in a row that failed or changed nothing, the text alone is plainly not enough. */
const SETBACKS_BEFORE_PICTURE = 2

export interface AgentOptions {
  runId: string
  sessionId(): string
  spec: RunSpec
  decider: Decider
  customActions: CustomActions
  journal: Journal
  record: StepRecord
  pictures: Pictures
}

/** Asks a decider for each step toward a goal. */
export class AgentPilot implements Agent {
  readonly #goal: string
  readonly #options: AgentOptions
  readonly #circles = new Circles()
  #isWaiting = false
  #wantsPicture = false

  constructor(goal: string, options: AgentOptions) {
    this.#goal = goal
    this.#options = options
  }

  async next(turn: Turn, observation: Observation): Promise<Choice | RunState> {
    const complaint = this.#circles.takeComplaint()
    if (complaint) return { phase: 'needs_person', cause: 'stuck', reason: complaint }

    const { runId, spec, decider, journal, record, pictures } = this.#options
    const isWanted = this.#wantsPicture || observation.isPictorial || this.#circles.setbacks >= SETBACKS_BEFORE_PICTURE
    const sees = spec.vision === 'always' || (spec.vision === 'auto' && (decider.alwaysSees || isWanted))
    const picture = sees ? await pictures.takeNow(turn, record.count) : null
    if (!sees) pictures.takeBeside(turn, record.count)

    // A password that the decider itself was given or made up is no secret from it, and it may need it again.
    const { root } = turn.workspace.redactor
    const situation: Situation = {
      ...root.json({
        goal: record.followUp ?? this.#goal,
        history: [...record.history],
        error: record.error,
        files: spec.allowFiles,
      }),
      customActions: this.#options.customActions.all,
      today: new Date().toDateString(),
      sessionId: this.#options.sessionId(),
      runId,
      url: observation.url,
      observation: observation.text,
      screenshot: picture?.data.toString('base64') ?? null,
    }
    const choice = await consult(decider, situation, journal, turn.signal)
    this.#isWaiting = choice.parsed.definition.type === 'wait'
    return choice
  }

  hear(_turn: Turn, result: Result): RunState | undefined {
    const { sentence, before } = result
    if (result.status === 'handed_over') {
      const { handover } = result
      if (handover.to === 'person') return { phase: 'needs_person', reason: handover.reason }
      return handover.to === 'success' ? succeeded(handover.result) : failed(handover.reason)
    }
    if (result.status === 'done') {
      // What happens on a canvas does not show in the text.
      const isJudgeable = !this.#isWaiting && !result.after.isPictorial
      this.#circles.note(sentence, isJudgeable ? before.text : null, result.wasIdle && isJudgeable)
      this.#wantsPicture = result.effect.showPicture ?? false
    } else this.#circles.note(sentence + result.error.message, before.text, true)
    return undefined
  }

  noteOperator(): void {
    this.#circles.reset()
  }
}
