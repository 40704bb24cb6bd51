import type { Effect } from '#main/actions/definition'
import { performAction, type Plan, planAction } from '#main/actions/perform'
import { describeChange } from '#main/actions/read-back'
import type { Decider, HistoryEntry, Situation } from '#main/agent/decider'
import { ActionError, reasonOf } from '#main/browser/errors'
import { type Observation, Observer } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import { Policy } from '#main/policy/policy'
import { WheelhouseError } from '#shared/errors'
import type { RunSpec, RunState } from '#shared/runs'
import { type Choice, consult } from './consultation.ts'
import { failed, succeeded } from './endings.ts'
import type { Journal } from './journal.ts'
import { Pictures } from './pictures.ts'

/** After this many steps in a row that failed or changed nothing, the text alone is plainly not enough. */
const SETBACKS_BEFORE_PICTURE = 2
const CUT_SHORT = 'It was cut short, and may have taken effect in part or in whole.'

export interface StepLoopOptions {
  runId: string
  spec: RunSpec
  decider: Decider
  journal: Journal
  folder: string
}

interface Approval {
  choice: Choice
  sentence: string
  answer?: { approved: boolean; note: string | undefined }
}

/** Observe, decide, ask the policy, act, read back, journal. It keeps the run's memory from one stint to the next. */
export class StepLoop {
  readonly #options: StepLoopOptions
  readonly #policy: Policy
  readonly #observer = new Observer()
  readonly #pictures: Pictures
  readonly #history: HistoryEntry[] = []
  #steps = 0
  #setbacks = 0
  #error: string | null = null
  #wantsPicture = false
  #approval: Approval | undefined

  constructor(options: StepLoopOptions) {
    this.#options = options
    this.#policy = new Policy(options.spec)
    this.#pictures = new Pictures(options.folder, options.journal)
  }

  /** Adds to what the decider is told. Whatever awaited approval was decided without it, and so lapses. */
  tell(entry: Exclude<HistoryEntry, { kind: 'step' }>): void {
    this.#history.push(entry)
    this.#approval = undefined
    if (entry.kind === 'takeover') this.#error = null
  }

  answerApproval(approved: boolean, note?: string): void {
    if (this.#approval) this.#approval.answer = { approved, note }
  }

  /** Drives until the run ends or needs the person, and returns that state. Rejects when the turn aborts. */
  async drive(turn: Turn, sessionId: string): Promise<RunState> {
    const { maxSteps } = this.#options.spec
    try {
      await turn.settle()
      let observation = await this.#observer.observe(turn)
      while (this.#steps < maxSteps) {
        const told = this.#history.length
        const approval = this.#approval?.answer && this.#approval
        this.#approval = undefined
        const choice = approval?.choice ?? (await this.#decide(turn, sessionId, observation))
        // A message that came in the meantime may well change the decision.
        if (this.#history.length > told) continue
        const next = await this.#step(turn, choice, observation, approval)
        if ('phase' in next) return next
        observation = next
      }
      return failed(`The goal was not reached within the limit of ${maxSteps} ${maxSteps === 1 ? 'step' : 'steps'}.`)
    } finally {
      await this.#pictures.settled()
    }
  }

  async #decide(turn: Turn, sessionId: string, observation: Observation): Promise<Choice> {
    const { runId, spec, decider, journal } = this.#options
    const isWanted = this.#wantsPicture || observation.isPictorial || this.#setbacks >= SETBACKS_BEFORE_PICTURE
    const sees = spec.vision === 'always' || (spec.vision === 'auto' && (decider.alwaysSees || isWanted))
    const picture = sees ? await this.#pictures.takeNow(turn, this.#steps) : null
    if (!sees) this.#pictures.takeBeside(turn, this.#steps)

    // A password that the decider itself was given or made up is no secret from it, and it may need it again.
    const { root } = turn.workspace.redactor
    const situation: Situation = {
      ...root.json({ goal: spec.goal, history: [...this.#history], error: this.#error, files: spec.allowFiles }),
      today: new Date().toDateString(),
      sessionId,
      runId,
      url: observation.url,
      observation: observation.text,
      screenshot: picture?.data.toString('base64') ?? null,
    }
    return consult(decider, situation, journal, turn.signal)
  }

  /** Returns the next observation, or the state in which the agent stops driving. */
  async #step(turn: Turn, choice: Choice, before: Observation, approval?: Approval): Promise<Observation | RunState> {
    const isUnseen = turn.tab !== before.tab && choice.parsed.definition.changes !== 'nothing'
    const plan = isUnseen
      ? new ActionError('Nothing was done: a tab opened or closed in the meantime. Look at the page again.')
      : await planAction(turn, choice.parsed, this.#policy).catch((error: unknown) => asActionError(turn, error))
    // An approval holds only for the very action that the operator was shown.
    const answer = plan instanceof ActionError || approval?.sentence === plan.sentence ? approval?.answer : undefined
    if (!(plan instanceof ActionError) && plan.needsApproval && !answer) {
      const { action, sentence, box, needsApproval: reason } = plan
      this.#approval = { choice, sentence }
      return { phase: 'needs_approval', step: this.#steps + 1, action, sentence, reason, box }
    }

    const record = this.#begin(turn, choice, plan, before.url)
    let effect: Effect | ActionError | undefined
    try {
      if (answer?.approved === false)
        effect = new ActionError(`The operator rejected this action.${answer.note ? ` They said: ${answer.note}` : ''}`)
      else
        effect =
          plan instanceof ActionError
            ? plan
            : await performAction(turn, plan).catch((error: unknown) => asActionError(turn, error))
      if (effect instanceof ActionError) {
        record('failed', effect.message)
        return await this.#observer.observe(turn)
      }
      return await this.#readBack(turn, choice, effect, before, record)
    } catch (error) {
      if (!(effect instanceof ActionError)) record('cut_short', CUT_SHORT)
      throw error
    }
  }

  async #readBack(
    turn: Turn,
    { parsed }: Choice,
    effect: Effect,
    before: Observation,
    record: RecordOutcome,
  ): Promise<Observation | RunState> {
    const { handover, report = '' } = effect
    if (handover) {
      await this.#pictures.settled()
      turn.signal.throwIfAborted()
      record('done', report)
      if (handover.to === 'person') return { phase: 'needs_person', reason: handover.reason }
      return handover.to === 'success' ? succeeded(handover.result) : failed(handover.reason)
    }

    const after = await this.#observer.observe(turn, effect.lookup)
    const change = describeChange(before, after)
    const wasIdle = change === null && report === '' && parsed.definition.changes !== 'nothing'
    const isBlind = effect.showPicture && this.#options.spec.vision === 'off'
    const remark = isBlind ? 'This run sends no pictures.' : wasIdle ? 'The text of the page did not change.' : change
    record('done', [report, remark].filter(Boolean).join(' '), wasIdle)
    this.#wantsPicture = effect.showPicture ?? false
    return after
  }

  /** Journals the intent, and returns the function that journals the outcome. */
  #begin(turn: Turn, { parsed, reasoning, progress }: Choice, plan: Plan | ActionError, url: string): RecordOutcome {
    turn.signal.throwIfAborted()
    const { journal } = this.#options
    const { action, definition } = parsed
    const step = ++this.#steps
    const { sentence, box } = plan instanceof ActionError ? { sentence: `Try to ${definition.type}`, box: null } : plan
    journal.append({ type: 'intent', step, action, sentence, reasoning, progress, url, box })
    return (status, words, wasIdle = false) => {
      const report = turn.workspace.redactor.text(words)
      this.#history.push({ kind: 'step', action, sentence, reasoning, ok: status === 'done', report })
      this.#error = status === 'failed' ? report : null
      this.#setbacks = status === 'failed' || wasIdle ? this.#setbacks + 1 : 0
      journal.append({ type: 'outcome', step, status, report })
    }
  }
}

type RecordOutcome = (status: 'done' | 'failed' | 'cut_short', report: string, wasIdle?: boolean) => void

/** Whatever goes wrong on a page fails the action and not the run. An abort, or trouble of our own, goes on up. */
function asActionError(turn: Turn, error: unknown): ActionError {
  turn.signal.throwIfAborted()
  if (error instanceof WheelhouseError) throw error
  return error instanceof ActionError ? error : new ActionError(reasonOf(error))
}
