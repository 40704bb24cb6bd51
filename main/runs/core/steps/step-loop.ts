import type { Effect } from '#main/actions/definition'
import { ValueAltered } from '#main/actions/fields/typed-value'
import { performAction, type Plan, planAction } from '#main/actions/perform'
import { type Choice, LOOK_AGAIN, type Pilot, type Result } from '#main/actions/pilot'
import { describeChange } from '#main/actions/read-back'
import { type HistoryEntry, NeedsMending } from '#main/agent/decider'
import { ActionError, reasonOf } from '#main/browser/errors'
import { type Observation, Observer } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { Policy } from '#main/policy/policy'
import type { SiteRules } from '#main/policy/site-rules'
import { isCommandAddress } from '#main/writes/addresses'
import { WriteFailure } from '#main/writes/failure'
import { WheelhouseError } from '#shared/errors'
import type { RunSpec, RunState } from '#shared/model/runs'
import { succeeded } from '#shared/model/runs/endings'
import { mayHaveGoneThrough, type Write } from '#shared/model/runs/writes'
import type { Doubts } from '../../writes/doubts.ts'
import type { Writes } from '../../writes/writes.ts'
import { askBeforeStep, approvalBasisOf, type StepQuestionServices } from '../approvals/step-questions.ts'
import type { Journal } from '../journal.ts'
import type { Limits } from './limits.ts'
import { closeMove, cutMove, type MoveStart, openMove } from './moves.ts'
import type { Pictures } from './pictures.ts'
import { withRealWindowAdvice } from './real-window-advice.ts'
import type { Intent } from './resume-state.ts'
import { CUT_SHORT, type StepRecord } from './step-record.ts'

const REHEARSED = 'This is a rehearsal, so nothing was sent.'

export interface StepLoopOptions extends StepQuestionServices {
  spec: RunSpec
  pilot: Pilot
  journal: Journal
  record: StepRecord
  pictures: Pictures
  siteRules: SiteRules
  policy: Policy
  limits: Limits
  writes: Writes
  doubts: Doubts
  /** On a worker, resolves once the server has the journal so far. No action begins and no write leaves before that. */
  syncRemoteJournal?: (signal: AbortSignal) => Promise<void>
  /** A step may have changed the cookies or the storage. */
  onPageChanged(): void
}

/** A step on its way: what was chosen, on which page, and what the journal is told of it. */
interface Attempt {
  choice: Choice
  intent: Intent
  before: Observation
}

/** Observe, choose, ask the policy, act, read back, journal. It keeps the run's memory across pauses and takeovers. */
export class StepLoop {
  readonly #options: StepLoopOptions
  readonly #observer = new Observer()
  #isActing = false
  /** The answer to a POST, which opening its address would not bring back. */
  #postedUrl: string | undefined

  constructor(options: StepLoopOptions) {
    this.#options = options
    if (options.record.isJustResumed) options.pictures.noteOtherPage(options.record.count)
  }

  get isActing(): boolean {
    return this.#isActing
  }

  /** Adds to what a decider is told. Whatever awaited approval was chosen without it, and so lapses. */
  tell(entry: Extract<HistoryEntry, { kind: 'message' | 'takeover' | 'follow_up' }>): void {
    const { record, pilot, approvals, pictures } = this.#options
    record.history.push(entry)
    if (entry.kind === 'takeover') pictures.noteOtherPage(record.count)
    approvals.lapse()
    pilot.noteOperator(entry.kind === 'takeover' ? 'takeover' : 'message')
    if (entry.kind !== 'message') record.error = null
  }

  /** Drives until the run ends or needs the person, and returns that state. Rejects when the turn aborts. */
  async drive(turn: Turn): Promise<RunState> {
    const { pictures, writes, doubts } = this.#options
    const over = new AbortController()
    writes.attend(AbortSignal.any([turn.signal, over.signal]))
    try {
      const state = doubts.state() ?? (await this.#takeSteps(turn))
      if (state.phase !== 'finished' || state.status !== 'succeeded') {
        await writes.catchUp(turn)
        return withRealWindowAdvice(turn, state)
      }
      const isAtRest = await writes.finish(turn)
      return doubts.beforeEnding(isAtRest ? state : { ...state, verified: false })
    } catch (error) {
      if (error instanceof NeedsMending) return { phase: 'needs_person', cause: 'model', reason: error.message }
      throw error
    } finally {
      over.abort()
      await pictures.settled()
    }
  }

  async #takeSteps(turn: Turn): Promise<RunState> {
    const { record, pilot, limits, writes, doubts } = this.#options
    if (!turn.hasSettled) await turn.settle()
    let observation = await this.#observer.observe(turn, { depth: pilot.depth })
    for (;;) {
      const halt = (await this.#catchUp(turn)) ?? limits.check()
      if (halt) return halt
      record.addWarning(writes.takeWarning())
      const told = record.history.length
      const choice = await pilot.next(turn, observation)
      if (choice !== LOOK_AGAIN && 'phase' in choice) return choice
      const lateHalt = await this.#catchUp(turn)
      if (lateHalt) return lateHalt
      // A message, or the failure of a write, that came in the meantime may well change the decision.
      const isOutdated = choice === LOOK_AGAIN || record.history.length > told
      // A write may send a secret that the page shows, which must be known by then.
      if (!isOutdated && observation.depth === 'glance' && choice.terms?.taught?.length !== 0)
        observation = await this.#observer.observe(turn, { depth: 'text' })
      const result = isOutdated ? undefined : await this.#stepOrRedo(turn, choice, observation)
      if (result && 'phase' in result) return result
      if (writes.isRehearsed) return succeeded(null)
      const doubt = result && doubts.state()
      if (doubt) return doubt
      const state = result && (await pilot.hear(turn, result))
      if (state) return state
      observation = result?.status === 'done' ? result.after : await this.#observer.observe(turn)
    }
  }

  /** A write may leave after its step has ended, or be answered after that was cut short. */
  async #catchUp(turn: Turn): Promise<RunState | undefined> {
    const { record, pilot, writes, doubts } = this.#options
    await writes.catchUp(turn)
    const failure = writes.takeFailure()
    if (writes.isRehearsed) return succeeded(null)
    if (!failure) return undefined
    record.addNews(`What step ${failure.step} set off did not come off. ${failure.message}`, { isFailure: true })
    return doubts.state() ?? pilot.hearLate?.(failure)
  }

  /** A page may give up its request while the operator thinks. The step is then done again, and that request let through. */
  async #stepOrRedo(turn: Turn, choice: Choice, before: Observation): Promise<Result | RunState | undefined> {
    const result = await this.#step(turn, choice, before)
    const error = result && 'error' in result && result.error
    // What else the step has sent would go a second time.
    const wasWithdrawn =
      error instanceof WriteFailure && error.fate === 'withdrawn' && this.#writesOf(error).length === 0
    return wasWithdrawn ? this.#step(turn, choice, await this.#observer.observe(turn)) : result
  }

  /** Undefined when it waited for approval, and that lapsed. */
  async #step(turn: Turn, choice: Choice, before: Observation): Promise<Result | RunState | undefined> {
    const { spec, record, siteRules, policy, journal, pilot, writes } = this.#options
    const { parsed, terms } = choice
    let approved: { gist: string; reason: string; leavesFor?: string } | undefined
    for (;;) {
      const isUnseen = turn.tab !== before.tab && parsed.definition.changes !== 'nothing'
      const plan = isUnseen
        ? new ActionError('Nothing was done: a tab opened or closed in the meantime. Look at the page again.')
        : await planAction(turn, parsed, policy, terms).catch((error: unknown) => asActionError(turn, error))
      const attempt = { choice, before, intent: intentOf(record.count + 1, choice, plan, before.url) }
      const { intent } = attempt
      if (plan instanceof ActionError) return this.#decline(turn, attempt, 'declined', plan)
      if (await writes.awaitAutosave(turn, plan)) {
        const halt = await this.#catchUp(turn)
        if (halt) return halt
        continue
      }
      if (spec.rehearse && plan.consequence) {
        await this.#decline(turn, attempt, 'declined', new ActionError(`${REHEARSED} ${plan.consequence}`))
        return succeeded(null)
      }

      const question = record.questionIfRepeated(intent) ?? plan.question ?? approved
      if (!question) return this.#act(turn, attempt, plan, plan.consequence !== null && policy.approvalMode !== 'all')
      const { gist, values } = await approvalBasisOf(turn, plan)
      if (approved?.gist === gist) {
        if (approved.leavesFor) siteRules.trust(approved.leavesFor)
        record.noteApproved(intent)
        // Leave to visit a site, or to upload a file, says nothing of what is then sent.
        return this.#act(turn, attempt, plan, plan.consequence !== null || policy.approvalMode === 'step')
      }
      if (approved)
        journal.append({ type: 'notice', text: 'The page changed after you were asked, so your approval lapsed.' })

      const answer = await askBeforeStep(turn, { step: intent.step, plan, question, values }, this.#options).catch(
        (error: unknown) => {
          pilot.noteLapse?.()
          throw error
        },
      )
      if (!answer) {
        pilot.noteLapse?.()
        return undefined
      }
      if (!answer.approved) {
        const said = answer.note ? ` They said: ${answer.note}` : ''
        return this.#decline(turn, attempt, 'rejected', new ActionError(`The operator rejected this action.${said}`))
      }
      approved = { gist, reason: question.reason, leavesFor: question.leavesFor }
    }
  }

  /** A step that never reaches the page. */
  async #decline(turn: Turn, attempt: Attempt, status: 'declined' | 'rejected', error: ActionError): Promise<Result> {
    turn.signal.throwIfAborted()
    const intent = { ...attempt.intent, commits: undefined, consequence: undefined }
    await this.#options.record.begin(intent, false)
    this.#options.record.end(intent, { status: 'failed', report: error.message })
    return { status, error, before: attempt.before, sentence: intent.sentence }
  }

  async #act(turn: Turn, attempt: Attempt, plan: Plan, isApproved: boolean): Promise<Result | RunState> {
    const { record, pilot, pictures, writes, syncRemoteJournal } = this.#options
    const { choice, intent, before } = attempt
    const { changes } = plan.definition
    let opening: MoveStart | undefined
    turn.signal.throwIfAborted()
    this.#isActing = true
    turn.isHurried = choice.isFamiliar === true
    try {
      ;[opening] = await Promise.all([
        openMove(turn, plan, choice.description),
        // What a familiar action sends has the journal synced before it leaves.
        record.begin(intent, changes === 'page' && (!choice.isFamiliar || plan.consequence !== null)),
        syncRemoteJournal?.(turn.signal),
        (changes !== 'nothing' || plan.definition.category === 'wait') && pictures.makeWayFor(intent.step, turn.signal),
      ])
      if (changes !== 'nothing') writes.beginStep(turn, intent, plan, { ...choice.terms, isApproved })
      const effect = await performAction(turn, plan).catch((error: unknown) => asActionError(turn, error))
      const awaitsTaught = !(effect instanceof ActionError) && !effect.wasSoAlready
      const failure = changes === 'nothing' ? undefined : await writes.concludeStep(turn, { awaitsTaught })
      if (turn.tab.hasCrashed) writes.record.noteBreak()
      if (intent.commits && turn.tab.hasCrashed) return record.putInDoubt(intent)
      if (writes.isRehearsed)
        return await this.#readBack(turn, attempt, plan, { effect: { report: REHEARSED }, opening })
      // A value that was altered is why its write was not sent, and says more.
      if (failure && !(failure.fate === 'rejected' && effect instanceof ValueAltered))
        return this.#fail(turn, attempt, failure, opening)
      if (effect instanceof ActionError) return this.#fail(turn, attempt, effect, opening)
      if (!effect.handover) return await this.#readBack(turn, attempt, plan, { effect, opening })

      pictures.takeIfOutdated(turn, intent.step)
      await pictures.settled()
      turn.signal.throwIfAborted()
      record.end(intent, { status: 'done', report: effect.report ?? '' })
      return { status: 'handed_over', handover: effect.handover, before, sentence: intent.sentence }
    } catch (error) {
      const hasWritten = this.#writesOf(intent).length > 0
      record.end(
        intent,
        { ...CUT_SHORT, move: opening && hasWritten ? cutMove(turn, opening, before) : undefined },
        { hasWritten },
      )
      if (hasWritten) writes.record.noteBreak()
      pilot.noteCutShort?.()
      throw error
    } finally {
      this.#isActing = turn.isHurried = false
      // A run that resumes types its texts again.
      const isOnlyTyping =
        choice.isFamiliar && plan.definition.category === 'typing' && this.#writesOf(intent).length === 0
      if (changes === 'page' && !isOnlyTyping && !turn.signal.aborted) this.#options.onPageChanged()
    }
  }

  /** Those that may have gone through. */
  #writesOf({ step }: { step: number }): Write[] {
    return this.#options.writes.record.all.filter((write) => write.step === step && mayHaveGoneThrough(write))
  }

  #fail(turn: Turn, { intent, before }: Attempt, cause: ActionError, opening: MoveStart): Result {
    const written = this.#writesOf(intent)
    const hasWritten = written.length > 0
    const isPartlyDone = written.some(({ outcome }) => outcome === 'accepted')
    const report = isPartlyDone ? `${cause.message} The site did accept something that this step sent.` : cause.message
    // The operator may yet say that it went through, and a routine then needs the step.
    const move = hasWritten ? cutMove(turn, opening, before) : undefined
    this.#options.record.end(intent, { status: 'failed', report, move }, { hasWritten })
    const status = cause instanceof WriteFailure && cause.fate === 'rejected' ? 'rejected' : 'failed'
    return { status, error: cause, before, sentence: intent.sentence }
  }

  async #readBack(
    turn: Turn,
    { intent, before }: Attempt,
    plan: Plan,
    { effect, opening }: { effect: Effect; opening: MoveStart },
  ): Promise<Result> {
    const { spec, record, pilot } = this.#options
    const { changes } = plan.definition
    const written = this.#writesOf(intent)
    const hasWritten = written.length > 0
    // The page after a write says what came of it, and is where a site shows a new secret.
    const depth = pilot.depth === 'glance' && hasWritten ? 'text' : pilot.depth
    const after = await this.#observer.observe(turn, { lookup: effect.lookup, depth })
    const change = describeChange(before, after)
    const wasIdle = change === null && !effect.report && changes !== 'nothing' && !hasWritten
    const isBlind = effect.showPicture && spec.vision === 'off'
    const remark = isBlind ? 'This run sends no pictures.' : wasIdle ? 'The text of the page did not change.' : change
    const isWorthRepeating =
      changes === 'page' || change !== null || hasWritten || 'text' in plan.action || 'read' in effect
    const outcome = {
      status: 'done',
      report: [hasWritten && 'The site accepted what this sent.', effect.report, remark].filter(Boolean).join(' '),
      // A write may have gone through just before the run was signed out, and says itself where it was to lead.
      resumeAt: after.obstacle ? written.at(-1)?.location : this.#resumePoint(turn, plan, after),
      isNewPage: ((after.isNewDocument || after.url !== before.url) && !after.obstacle) || undefined,
      move: isWorthRepeating ? await closeMove(turn, opening, plan, { before, after, effect }) : undefined,
    } as const
    if (effect.rows) record.addRows(effect.rows)
    record.end(intent, outcome, { hasWritten })
    return { status: 'done', effect, before, after, wasIdle, hasWritten, sentence: intent.sentence }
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
    return url === tab.url && !isCommandAddress(url) ? url : undefined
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
  const commits = { control: stakes.control || sentence, values: [] }
  return { ...common, sentence, box, ...(consequence && { commits, consequence }) }
}

/** Whatever goes wrong on a page fails the action and not the run. An abort, or trouble of our own, goes on up. */
function asActionError(turn: Turn, error: unknown): ActionError {
  turn.signal.throwIfAborted()
  if (error instanceof WheelhouseError) throw error
  return error instanceof ActionError ? error : new ActionError(reasonOf(error))
}
