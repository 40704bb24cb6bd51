import type { Effect } from '#main/actions/definition'
import { performAction, type Plan, planAction } from '#main/actions/perform'
import { type Choice, LOOK_AGAIN, type Pilot, type Result } from '#main/actions/pilot'
import { describeChange } from '#main/actions/read-back'
import { type HistoryEntry, NeedsMending } from '#main/agent/decider'
import { ActionError, reasonOf } from '#main/browser/errors'
import { type Observation, Observer } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { Borders } from '#main/policy/borders'
import { consequenceOfOpening } from '#main/policy/consequences'
import type { Policy, Question } from '#main/policy/policy'
import { WheelhouseError } from '#shared/errors'
import type { RunSpec, RunState } from '#shared/runs'
import type { Allowance } from './allowance.ts'
import { type Approval, askApproval, stillHolds } from './approvals.ts'
import type { Journal } from './journal.ts'
import { closeMove, type Opening, openMove } from './moves.ts'
import type { Pictures } from './pictures.ts'
import type { Intent } from './recollection.ts'
import { CUT_SHORT, type StepRecord } from './step-record.ts'

export interface StepLoopOptions {
  spec: RunSpec
  pilot: Pilot
  journal: Journal
  record: StepRecord
  pictures: Pictures
  borders: Borders
  policy: Policy
  allowance: Allowance
  /** Resolves once somebody else knows of the journal so far. No action begins before its intent is known there. */
  witness?: (signal: AbortSignal) => Promise<void>
  /** A step may have changed the cookies or the storage. */
  onPageChanged(): void
}

/** A step on its way: what was chosen, on which page, and what the journal is told of it. */
interface Attempt {
  intent: Intent
  before: Observation
}

/** Observe, choose, ask the policy, act, read back, journal. It keeps the run's memory from one stint to the next. */
export class StepLoop {
  readonly #options: StepLoopOptions
  readonly #observer = new Observer()
  #approval: Approval | undefined
  #isActing = false
  /** The answer to a POST, which opening its address would not bring back. */
  #postedUrl: string | undefined

  constructor(options: StepLoopOptions) {
    this.#options = options
  }

  /** Of the action that waits. */
  get question(): Question | undefined {
    return this.#approval?.question
  }

  get isActing(): boolean {
    return this.#isActing
  }

  /** Adds to what a decider is told. Whatever awaited approval was chosen without it, and so lapses. */
  tell(entry: Extract<HistoryEntry, { kind: 'message' | 'takeover' | 'follow_up' }>): void {
    const { record, pilot } = this.#options
    record.history.push(entry)
    if (this.#approval) pilot.noteLapse?.()
    this.#approval = undefined
    pilot.noteOperator(entry.kind === 'takeover' ? 'takeover' : 'message')
    if (entry.kind !== 'message') record.error = null
  }

  /** False unless an action waits for an answer. */
  withdraw(): boolean {
    if (!this.#approval || this.#approval.answer) return false
    this.#approval = undefined
    return true
  }

  /** False when it has been answered already, or has lapsed. */
  answerApproval(approved: boolean, note?: string): boolean {
    if (!this.#approval || this.#approval.answer) return false
    this.#approval.answer = { approved, note }
    return true
  }

  /** Drives until the run ends or needs the person, and returns that state. Rejects when the turn aborts. */
  async drive(turn: Turn): Promise<RunState> {
    const { record, pilot, pictures, allowance } = this.#options
    if (record.doubt) return record.doubt
    try {
      await turn.settle()
      let observation = await this.#observer.observe(turn)
      for (;;) {
        const atLimit = allowance.check()
        if (atLimit) return atLimit
        const told = record.history.length
        const approval = this.#approval?.answer && this.#approval
        this.#approval = undefined
        const choice = approval?.choice ?? (await pilot.next(turn, observation))
        if (choice === LOOK_AGAIN) {
          observation = await this.#observer.observe(turn)
          continue
        }
        if ('phase' in choice) return choice
        // A message that came in the meantime may well change the decision.
        if (record.history.length > told) continue
        const result = await this.#step(turn, choice, observation, approval)
        if ('phase' in result) return result
        const state = await pilot.hear(turn, result)
        if (state) return state
        observation = result.status === 'done' ? result.after : await this.#observer.observe(turn)
      }
    } catch (error) {
      if (error instanceof NeedsMending) return { phase: 'needs_person', cause: 'model', reason: error.message }
      throw error
    } finally {
      await pictures.settled()
    }
  }

  async #step(turn: Turn, choice: Choice, before: Observation, approval?: Approval): Promise<Result | RunState> {
    const { record, borders, policy, journal } = this.#options
    const { parsed, terms } = choice
    const isUnseen = turn.tab !== before.tab && parsed.definition.changes !== 'nothing'
    const plan = isUnseen
      ? new ActionError('Nothing was done: a tab opened or closed in the meantime. Look at the page again.')
      : await planAction(turn, parsed, policy, terms).catch((error: unknown) => asActionError(turn, error))
    const intent = intentOf(record.count + 1, choice, plan, before.url)
    const attempt = { intent, before }

    if (approval?.answer?.approved === false) {
      const { note } = approval.answer
      const rejection = new ActionError(`The operator rejected this action.${note ? ` They said: ${note}` : ''}`)
      return this.#decline(turn, attempt, 'rejected', rejection)
    }
    if (plan instanceof ActionError) return this.#decline(turn, attempt, 'declined', plan)
    if (approval && stillHolds(approval, plan, turn)) {
      if (approval.question.leavesFor) borders.trust(approval.question.leavesFor)
      record.noteApproved(intent)
      return this.#act(turn, attempt, plan)
    }

    if (approval)
      journal.append({ type: 'notice', text: 'The page changed after you were asked, so your approval lapsed.' })
    const question =
      record.questionIfRepeated(intent) ?? plan.question ?? (approval && { reason: approval.question.reason })
    if (!question && plan.consequence && policy.approvalMode !== 'all')
      journal.append({ type: 'notice', text: `You have approved this for always: ${plan.sentence}` })
    if (!question) return this.#act(turn, attempt, plan)
    const asked = await askApproval(turn, { step: intent.step, choice, plan, question, lapsed: approval })
    this.#approval = asked.approval
    return asked.state
  }

  /** A step that never reaches the page. */
  async #decline(turn: Turn, attempt: Attempt, status: 'declined' | 'rejected', error: ActionError): Promise<Result> {
    turn.signal.throwIfAborted()
    const intent = { ...attempt.intent, commits: undefined, consequence: undefined }
    await this.#options.record.begin(intent, false)
    return this.#fail({ ...attempt, intent }, status, error)
  }

  #fail({ intent, before }: Attempt, status: 'failed' | 'declined' | 'rejected', error: ActionError): Result {
    this.#options.record.end(intent, { status: 'failed', report: error.message })
    return { status, error, before, sentence: intent.sentence }
  }

  async #act(turn: Turn, attempt: Attempt, plan: Plan): Promise<Result | RunState> {
    const { record, pilot, pictures, witness } = this.#options
    const { intent, before } = attempt
    const changesPage = plan.definition.changes === 'page'
    turn.signal.throwIfAborted()
    this.#isActing = true
    try {
      const [opening] = await Promise.all([
        openMove(turn, plan),
        record.begin(intent, changesPage),
        witness?.(turn.signal),
      ])
      const effect = await performAction(turn, plan).catch((error: unknown) => asActionError(turn, error))
      if (intent.commits && turn.tab.hasCrashed) {
        pilot.noteCutShort?.()
        return record.putInDoubt(intent)
      }
      if (effect instanceof ActionError) return this.#fail(attempt, 'failed', effect)
      if (!effect.handover) return await this.#readBack(turn, attempt, plan, { effect, opening })

      await pictures.settled()
      turn.signal.throwIfAborted()
      record.end(intent, { status: 'done', report: effect.report ?? '' })
      return { status: 'handed_over', handover: effect.handover, before, sentence: intent.sentence }
    } catch (error) {
      record.end(intent, CUT_SHORT)
      pilot.noteCutShort?.()
      throw error
    } finally {
      this.#isActing = false
      if (changesPage && !turn.signal.aborted) this.#options.onPageChanged()
    }
  }

  async #readBack(
    turn: Turn,
    { intent, before }: Attempt,
    plan: Plan,
    { effect, opening }: { effect: Effect; opening: Opening },
  ): Promise<Result> {
    const { spec, record } = this.#options
    const { changes } = plan.definition
    const after = await this.#observer.observe(turn, effect.lookup)
    const change = describeChange(before, after)
    const wasIdle = change === null && !effect.report && changes !== 'nothing'
    const isBlind = effect.showPicture && spec.vision === 'off'
    const remark = isBlind ? 'This run sends no pictures.' : wasIdle ? 'The text of the page did not change.' : change
    const isWorthRepeating = changes === 'page' || change !== null || 'text' in plan.action
    record.end(intent, {
      status: 'done',
      report: [effect.report, remark].filter(Boolean).join(' '),
      resumeAt: this.#resumePoint(turn, plan, after),
      isNewPage: after.isNewDocument || after.url !== before.url || undefined,
      move: isWorthRepeating ? await closeMove(turn, opening, plan, { before, after }) : undefined,
    })
    return { status: 'done', effect, before, after, wasIdle, sentence: intent.sentence }
  }

  #resumePoint(
    { tab, workspace: { spentUrls } }: Turn,
    { consequence }: Plan,
    { url, isNewDocument }: Observation,
  ): string | undefined {
    const { arrivedBy } = tab.traffic
    if (isNewDocument) this.#postedUrl = arrivedBy === 'post' ? url : undefined
    if (isNewDocument && arrivedBy === 'get' && consequence) spentUrls.add(tab.url)
    if (url === this.#postedUrl || spentUrls.has(url) || !/^https?:/.test(url)) return undefined
    // The two differ when the address holds a secret, or is closed to the agent.
    return url === tab.url && !consequenceOfOpening(url) ? url : undefined
  }
}

function intentOf(step: number, choice: Choice, plan: Plan | ActionError, url: string): Intent {
  const { parsed, reasoning, progress, place } = choice
  const common = { type: 'intent', step, action: parsed.action, reasoning, progress, url, place } as const
  if (plan instanceof ActionError) {
    const { definition, action } = parsed
    const sentence = definition.target === 'none' ? definition.sentence(action, null) : `Try to ${definition.type}`
    return { ...common, sentence, box: null }
  }
  const { sentence, box, consequence, stakes } = plan
  // After a crash it is safer to ask about any button than to trust that its consequence was recognised.
  const mayCommit = consequence !== null || stakes.activates?.isPlainLink === false
  const commits = { control: stakes.activates?.control || sentence, values: stakes.activates?.values ?? [] }
  return { ...common, sentence, box, commits: mayCommit ? commits : undefined, consequence: consequence ?? undefined }
}

/** Whatever goes wrong on a page fails the action and not the run. An abort, or trouble of our own, goes on up. */
function asActionError(turn: Turn, error: unknown): ActionError {
  turn.signal.throwIfAborted()
  if (error instanceof WheelhouseError) throw error
  return error instanceof ActionError ? error : new ActionError(reasonOf(error))
}
