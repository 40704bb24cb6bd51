import type { Effect } from '#main/actions/definition'
import { performAction, type Plan, planAction } from '#main/actions/perform'
import { describeChange } from '#main/actions/read-back'
import { type Decider, type HistoryEntry, NeedsMending, type Situation } from '#main/agent/decider'
import { ActionError, reasonOf } from '#main/browser/errors'
import { type Observation, Observer } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { Borders } from '#main/policy/borders'
import { consequenceOfOpening } from '#main/policy/consequences'
import { Policy } from '#main/policy/policy'
import type { Button, StandingApprovals } from '#main/policy/standing-approvals'
import { WheelhouseError } from '#shared/errors'
import type { RunSpec, RunState } from '#shared/runs'
import { type Approval, askApproval, stillHolds } from './approvals.ts'
import { Circles } from './circles.ts'
import { type Choice, consult } from './consultation.ts'
import { failed, succeeded } from './endings.ts'
import type { Journal } from './journal.ts'
import { Pictures } from './pictures.ts'
import type { Intent } from './recollection.ts'
import { CUT_SHORT, type StepRecord } from './step-record.ts'

/** After this many steps in a row that failed or changed nothing, the text alone is plainly not enough. */
const SETBACKS_BEFORE_PICTURE = 2

export interface StepLoopOptions {
  runId: string
  spec: RunSpec
  decider: Decider
  journal: Journal
  record: StepRecord
  folder: string
  borders: Borders
  standingApprovals: StandingApprovals
  /** A step may have changed the cookies or the storage. */
  onPageChanged(): void
}

/** The next observation, or the state in which the agent stops driving. */
type Next = Observation | RunState

/** Observe, decide, ask the policy, act, read back, journal. It keeps the run's memory from one stint to the next. */
export class StepLoop {
  readonly #options: StepLoopOptions
  readonly #policy: Policy
  readonly #observer = new Observer()
  readonly #circles = new Circles()
  readonly #pictures: Pictures
  #wantsPicture = false
  #approval: Approval | undefined
  /** The answer to a POST, which opening its address would not bring back. */
  #postedUrl: string | undefined

  constructor(options: StepLoopOptions) {
    this.#options = options
    this.#policy = new Policy(options.spec, options.borders, options.standingApprovals)
    this.#pictures = new Pictures(options.folder, options.journal)
  }

  /** What "always" would approve, of the action that waits. */
  get button(): Button | undefined {
    return this.#approval?.question.button
  }

  /** Adds to what the decider is told. Whatever awaited approval was decided without it, and so lapses. */
  tell(entry: Exclude<HistoryEntry, { kind: 'step' }>): void {
    const { record } = this.#options
    record.history.push(entry)
    this.#approval = undefined
    this.#circles.reset()
    if (entry.kind === 'takeover') record.error = null
  }

  /** False when it has been answered already, or has lapsed. */
  answerApproval(approved: boolean, note?: string): boolean {
    if (!this.#approval || this.#approval.answer) return false
    this.#approval.answer = { approved, note }
    return true
  }

  /** Drives until the run ends or needs the person, and returns that state. Rejects when the turn aborts. */
  async drive(turn: Turn, sessionId: string): Promise<RunState> {
    const { spec, record } = this.#options
    if (record.doubt) return record.doubt
    try {
      await turn.settle()
      let observation = await this.#observer.observe(turn)
      while (record.count < spec.maxSteps) {
        const complaint = this.#circles.takeComplaint()
        if (complaint) return { phase: 'needs_person', cause: 'stuck', reason: complaint }
        const told = record.history.length
        const approval = this.#approval?.answer && this.#approval
        this.#approval = undefined
        const choice = approval?.choice ?? (await this.#decide(turn, sessionId, observation))
        // A message that came in the meantime may well change the decision.
        if (record.history.length > told) continue
        const next = await this.#step(turn, choice, observation, approval)
        if ('phase' in next) return next
        observation = next
      }
      const limit = `${spec.maxSteps} ${spec.maxSteps === 1 ? 'step' : 'steps'}`
      return failed(`The goal was not reached within the limit of ${limit}.`)
    } catch (error) {
      if (error instanceof NeedsMending) return { phase: 'needs_person', cause: 'model', reason: error.message }
      throw error
    } finally {
      await this.#pictures.settled()
    }
  }

  async #decide(turn: Turn, sessionId: string, observation: Observation): Promise<Choice> {
    const { runId, spec, decider, journal, record } = this.#options
    const isWanted = this.#wantsPicture || observation.isPictorial || this.#circles.setbacks >= SETBACKS_BEFORE_PICTURE
    const sees = spec.vision === 'always' || (spec.vision === 'auto' && (decider.alwaysSees || isWanted))
    const picture = sees ? await this.#pictures.takeNow(turn, record.count) : null
    if (!sees) this.#pictures.takeBeside(turn, record.count)

    // A password that the decider itself was given or made up is no secret from it, and it may need it again.
    const { root } = turn.workspace.redactor
    const situation: Situation = {
      ...root.json({ goal: spec.goal, history: [...record.history], error: record.error, files: spec.allowFiles }),
      today: new Date().toDateString(),
      sessionId,
      runId,
      url: observation.url,
      observation: observation.text,
      screenshot: picture?.data.toString('base64') ?? null,
    }
    return consult(decider, situation, journal, turn.signal)
  }

  async #step(turn: Turn, choice: Choice, before: Observation, approval?: Approval): Promise<Next> {
    const { record, borders, journal } = this.#options
    const isUnseen = turn.tab !== before.tab && choice.parsed.definition.changes !== 'nothing'
    const plan = isUnseen
      ? new ActionError('Nothing was done: a tab opened or closed in the meantime. Look at the page again.')
      : await planAction(turn, choice.parsed, this.#policy).catch((error: unknown) => asActionError(turn, error))
    const intent = intentOf(record.count + 1, choice, plan, before.url)

    if (approval?.answer?.approved === false) {
      const { note } = approval.answer
      return this.#decline(
        turn,
        intent,
        before,
        `The operator rejected this action.${note ? ` They said: ${note}` : ''}`,
      )
    }
    if (plan instanceof ActionError) return this.#decline(turn, intent, before, plan.message)
    if (approval && stillHolds(approval, plan, turn)) {
      if (approval.question.leavesFor) borders.trust(approval.question.leavesFor)
      record.noteApproved(intent)
      return this.#act(turn, intent, plan, before)
    }

    if (approval)
      journal.append({ type: 'notice', text: 'The page changed after you were asked, so your approval lapsed.' })
    const question =
      record.questionIfRepeated(intent) ?? plan.question ?? (approval && { reason: approval.question.reason })
    if (!question) return this.#act(turn, intent, plan, before)
    const asked = await askApproval(turn, { step: intent.step, choice, plan, question, lapsed: approval })
    this.#approval = asked.approval
    return asked.state
  }

  /** A step that never reaches the page. */
  async #decline(turn: Turn, planned: Intent, before: Observation, report: string): Promise<Next> {
    turn.signal.throwIfAborted()
    const intent = { ...planned, commits: undefined, consequence: undefined }
    await this.#options.record.begin(intent, false)
    return this.#fail(turn, intent, before, report)
  }

  #fail(turn: Turn, intent: Intent, before: Observation, report: string): Promise<Next> {
    this.#options.record.end(intent, { status: 'failed', report })
    this.#circles.note(intent.sentence + report, before.text, true)
    return this.#observer.observe(turn)
  }

  async #act(turn: Turn, intent: Intent, plan: Plan, before: Observation): Promise<Next> {
    const { record } = this.#options
    const changesPage = plan.definition.changes === 'page'
    turn.signal.throwIfAborted()
    try {
      await record.begin(intent, changesPage)
      const effect = await performAction(turn, plan).catch((error: unknown) => asActionError(turn, error))
      if (intent.commits && turn.tab.hasCrashed) return record.putInDoubt(intent)
      // Not awaited here: once it has its outcome, a step can no longer be cut short.
      if (effect instanceof ActionError) return this.#fail(turn, intent, before, effect.message)
      if (effect.handover) return await this.#handOver(turn, intent, effect.handover, effect.report)
      return await this.#readBack(turn, intent, plan, effect, before)
    } catch (error) {
      record.end(intent, CUT_SHORT)
      throw error
    } finally {
      if (changesPage && !turn.signal.aborted) this.#options.onPageChanged()
    }
  }

  async #handOver(turn: Turn, intent: Intent, handover: NonNullable<Effect['handover']>, report = ''): Promise<Next> {
    await this.#pictures.settled()
    turn.signal.throwIfAborted()
    this.#options.record.end(intent, { status: 'done', report })
    if (handover.to === 'person') return { phase: 'needs_person', reason: handover.reason }
    return handover.to === 'success' ? succeeded(handover.result) : failed(handover.reason)
  }

  async #readBack(turn: Turn, intent: Intent, plan: Plan, effect: Effect, before: Observation): Promise<Next> {
    const { spec, record } = this.#options
    const after = await this.#observer.observe(turn, effect.lookup)
    const change = describeChange(before, after)
    const wasIdle = change === null && !effect.report && plan.definition.changes !== 'nothing'
    const isBlind = effect.showPicture && spec.vision === 'off'
    const remark = isBlind ? 'This run sends no pictures.' : wasIdle ? 'The text of the page did not change.' : change
    const report = [effect.report, remark].filter(Boolean).join(' ')
    record.end(intent, { status: 'done', report, resumeAt: this.#resumePoint(turn, plan, after) })
    // What happens on a canvas does not show in the text.
    const isJudgeable = plan.definition.type !== 'wait' && !after.isPictorial
    this.#circles.note(intent.sentence, isJudgeable ? before.text : null, wasIdle && isJudgeable)
    this.#wantsPicture = effect.showPicture ?? false
    return after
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

function intentOf(
  step: number,
  { parsed, reasoning, progress }: Choice,
  plan: Plan | ActionError,
  url: string,
): Intent {
  const common = { type: 'intent', step, action: parsed.action, reasoning, progress, url } as const
  if (plan instanceof ActionError) return { ...common, sentence: `Try to ${parsed.definition.type}`, box: null }
  const { sentence, box, consequence, stakes } = plan
  // After a crash it is safer to ask about any button than to trust that its consequence was recognised.
  const mayCommit = consequence !== null || stakes.activates?.isPlainLink === false
  const commits = mayCommit
    ? { control: stakes.activates?.control || sentence, values: stakes.activates?.values ?? [] }
    : undefined
  return { ...common, sentence, box, commits, consequence: consequence ?? undefined }
}

/** Whatever goes wrong on a page fails the action and not the run. An abort, or trouble of our own, goes on up. */
function asActionError(turn: Turn, error: unknown): ActionError {
  turn.signal.throwIfAborted()
  if (error instanceof WheelhouseError) throw error
  return error instanceof ActionError ? error : new ActionError(reasonOf(error))
}
