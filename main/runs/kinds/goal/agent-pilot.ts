import type { Agent, Choice, Result } from '#main/actions/pilot'
import { enteredBy, isIn } from '#main/actions/traits'
import type { Decider, Situation, Verdict } from '#main/agent/decider'
import { notebookOf, progressOf } from '#main/agent/notebook'
import { Sequence } from '#main/agent/sequence'
import { Walls } from '#main/agent/walls'
import { type Observation, Observer } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { RunState } from '#shared/model/runs'
import { failed, succeeded } from '#shared/model/runs/endings'
import type { PilotParts } from '../../core/run-parts.ts'
import { askDecider, reportingTo } from './ask-decider.ts'
import { SeenTexts } from './seen-texts.ts'
import { withSources } from './sightings.ts'
import { StallDetector } from './stall-detector.ts'

/** After this many steps in a row that failed or changed nothing, the text alone is plainly not enough. */
const SETBACKS_BEFORE_PICTURE = 2
/** A claim to be done that fails its check this often ends the run. */
const MOST_CLAIMS = 3

export interface AgentOptions extends PilotParts {
  decider: Decider
}

/** Asks a decider for each step toward a goal. */
export class AgentPilot implements Agent {
  readonly #goal: string
  readonly #options: AgentOptions
  readonly #stalls = new StallDetector()
  readonly #walls = new Walls()
  readonly #seen = new SeenTexts()
  /** The last choice, until it is heard of. */
  #choice: Choice | undefined
  #sequence: Sequence | undefined
  #remarks: string[] = []
  #lookup: string | undefined
  #wantsPicture = false
  #claims = 0
  #isVerified = false
  #hasUnreadMessage = false
  /** The last list that it tried to read may have more rows than it got. */
  #hasPartialList = false

  constructor(goal: string, options: AgentOptions) {
    this.#goal = goal
    this.#options = options
  }

  async next(turn: Turn, observation: Observation): Promise<Choice | RunState> {
    const { decider, record, pictures } = this.#options
    this.#hasUnreadMessage = false
    if (this.#choice) this.#sequence = undefined
    const complaint = this.#stalls.takeReasonToStop()
    if (complaint) return { phase: 'needs_person', cause: 'stuck', reason: complaint }

    const parsed = this.#sequence?.take()
    if (parsed) {
      pictures.takeBeside(turn, record.count)
      return (this.#choice = { parsed, reasoning: '', progress: this.#progress ?? 0 })
    }
    // A program that decides is asked at every page, as it expects to be.
    const request = decider.check && !decider.knowsWalls && (await this.#walls.request(turn, this.#operatorsWords))
    if (request) {
      pictures.takeBeside(turn, record.count)
      return { phase: 'needs_person', reason: request }
    }
    const choice = await this.#decide(turn, observation)
    return 'phase' in choice ? choice : (this.#choice = choice)
  }

  hear(_turn: Turn, result: Result): RunState | undefined {
    const { sentence, before } = result
    const isWaiting = this.#choice?.parsed.definition.category === 'wait'
    if (this.#choice?.parsed.action.format === 'table')
      this.#hasPartialList =
        result.status === 'failed' || (result.status === 'done' && result.effect.isInDoubt === true)
    this.#choice = undefined
    this.#cutSequence(result)
    if (result.status === 'handed_over') {
      const { handover } = result
      if (handover.to === 'person') return { phase: 'needs_person', reason: handover.reason }
      if (handover.to === 'failure') return failed(handover.reason)
      return { ...succeeded(handover.result), verified: this.#isVerified && !this.#hasPartialList }
    }
    if (result.status === 'done') {
      // What happens on a canvas does not show in the text.
      const isJudgeable = !isWaiting && !result.after.isPictorial
      this.#stalls.note(sentence, isJudgeable ? before.text : null, result.wasIdle && isJudgeable)
      this.#wantsPicture = result.effect.showPicture ?? false
    } else this.#stalls.note(sentence + result.error.message, before.text, true)
    this.#lookup = result.status === 'done' ? result.effect.lookup : undefined
    return undefined
  }

  noteOperator(did: 'message' | 'takeover'): void {
    this.#hasUnreadMessage ||= did === 'message'
    this.#stalls.reset()
    this.#sequence = undefined
    this.#claims = 0
  }

  /** Whether a message has come since the decider was last asked. It says so once. */
  takeUnreadMessage(): boolean {
    const hasOne = this.#hasUnreadMessage
    this.#hasUnreadMessage = false
    return hasOne
  }

  get #progress(): number | undefined {
    return progressOf(notebookOf(this.#options.journal.events))
  }

  get #operatorsWords(): string {
    const { history, followUp } = this.#options.record
    return [followUp ?? this.#goal, ...history.flatMap((entry) => (entry.kind === 'message' ? entry.text : []))].join(
      '\n',
    )
  }

  async #decide(turn: Turn, observation: Observation): Promise<Choice | RunState> {
    const { decider, journal } = this.#options
    this.#seen.note(observation.text)
    for (;;) {
      const situation = await this.#situation(turn, observation)
      const { first, further, happenings, reasoning, progress } = await askDecider(
        decider,
        situation,
        journal,
        turn.signal,
      )
      const result = typeof first.action.result === 'string' ? first.action.result : undefined
      const copies = [first, ...further]
        .filter(({ action }) => isIn(action, 'typing') || action.type === 'choose')
        .flatMap(({ action }) => this.#seen.copiesIn(enteredBy(action)?.trim() ?? '', this.#operatorsWords))
      for (const happening of await withSources(turn, happenings, { answer: result, copies }, this.#operatorsWords))
        journal.append(happening)
      this.#remarks = []
      this.#sequence = new Sequence(first, further, observation)
      const choice = { parsed: first, reasoning, progress: this.#progress ?? progress }
      if (first.definition.type !== 'complete' || !decider.check) return choice

      const verdict = await this.#check(turn, result)
      this.#isVerified = verdict?.isMet ?? false
      if (verdict?.isMet !== false) return { ...choice, progress: 100 }
      if (++this.#claims >= MOST_CLAIMS)
        return { ...failed(`The goal is not wholly met. What is left: ${verdict.left}`), result: result ?? null }
      journal.append({ type: 'notice', text: `The agent said that it was done. The check says: ${verdict.left}` })
      this.#remarks = [`Your complete did not pass its check, which says: ${verdict.left}`]
    }
  }

  /** Against the page as it is by now, which may have answered since the agent saw it. */
  async #check(turn: Turn, result: string | undefined): Promise<Verdict | undefined> {
    const { decider, journal } = this.#options
    await turn.settle()
    const situation = await this.#situation(turn, await new Observer().observe(turn, { lookup: this.#lookup }))
    const claim = result && turn.workspace.secrets.withheld.text(result)
    const verdict = await decider.check?.(situation, claim, reportingTo(journal, turn.signal))
    turn.signal.throwIfAborted()
    return verdict
  }

  async #situation(turn: Turn, observation: Observation): Promise<Situation> {
    const { runId, spec, decider, journal, record, pictures } = this.#options
    const isWanted = this.#wantsPicture || observation.isPictorial || this.#stalls.setbacks >= SETBACKS_BEFORE_PICTURE
    const sees = spec.vision === 'always' || (spec.vision === 'auto' && (decider.alwaysSees || isWanted))
    const picture = sees ? await pictures.takeNow(turn, record.count) : null
    if (!sees) pictures.takeBeside(turn, record.count)

    const { secrets } = turn.workspace
    const goal = record.followUp ?? secrets.takeGiven(this.#goal)
    return {
      ...secrets.withheld.json({
        goal,
        history: [...record.history],
        notebook: notebookOf(journal.events),
        remarks: [...this.#remarks, ...this.#stalls.warnings],
        error: record.error,
        files: spec.allowFiles,
      }),
      resultSchema: spec.resultSchema,
      customActions: this.#options.customActions.all,
      today: new Date().toDateString(),
      sessionId: this.#options.sessionId(),
      runId,
      url: observation.url,
      observation: observation.text,
      screenshot: picture?.data.toString('base64') ?? null,
    }
  }

  #cutSequence(result: Result): void {
    const objection = this.#sequence?.objectionAfter(result)
    if (!objection) return
    const count = this.#sequence?.length
    this.#remarks = [`The last ${count === 1 ? 'one' : count} of your actions did not run, because ${objection}.`]
    this.#sequence = undefined
  }
}
