import type { Plan } from '#main/actions/perform'
import { unlessPageFails } from '#main/browser/errors'
import type { Outgoing } from '#main/browser/network/outbox'
import type { ArgumentsOf, ResultOf } from '#main/browser/tabs/page-document'
import type { Turn } from '#main/browser/turn'
import type { Workspace } from '#main/browser/workspace'
import type { Terms } from '#main/policy/policy'
import type { SiteRules } from '#main/policy/site-rules'
import type { Redactor } from '#main/secrets/redactor'
import { WriteFailure } from '#main/writes/failure'
import { isAsTaught } from '#main/writes/likeness'
import type { Permissions } from '#main/writes/permissions'
import type { RunSpec } from '#shared/model/runs'
import { kindInWords, mayHaveGoneThrough, Stake, type TaughtWrite, type Write } from '#shared/model/runs/writes'
import { originOf } from '#shared/text/address'
import type { Approvals } from '../core/approvals/approvals.ts'
import type { Journal } from '../core/journal.ts'
import type { Intent } from '../core/steps/resume-state.ts'
import { BlockedOrigins } from './blocked-origins.ts'
import { type CausingStep, WriteCauses } from './write-causes.ts'
import { WriteGuard } from './write-guard.ts'
import { WriteRecord } from './write-record.ts'
import { WriteSender, type WriteSenderOptions } from './write-sender.ts'

/** How long a page that shows no sign of work gets to send what its step was taught. */
const TAUGHT_MS = 6000
/** How long a spinner, or a timer that an action has set, is waited for. */
const WORKING_MS = 20_000
/** How long a page may put off saving what was typed, before it is left. */
const AUTOSAVE_MS = 5000
/** How long the end of a run that is stopped waits for the answers to its writes. */
const CLOSING_MS = 2000

export interface WritesOptions extends Pick<WriteSenderOptions, 'syncRemoteJournal'> {
  spec: RunSpec
  journal: Journal
  redactor: Redactor
  permissions: Permissions
  approvals: Approvals
  siteRules: SiteRules
}

/** A run's writes, as its steps see them: each is held, decided on, journalled, sent, and judged by its answer. */
export class Writes {
  readonly record: WriteRecord
  readonly #causes: WriteCauses
  readonly #siteRules: SiteRules
  readonly #blockedOrigins: BlockedOrigins
  readonly #permissions: Permissions
  readonly #sender: WriteSender
  readonly #guard: WriteGuard
  /** The page on which the last step began. */
  #pageUrl = ''
  #wasTakenOver = false
  /** Those that nobody has been told of yet. */
  #failures: WriteFailure[] = []

  constructor({ spec, journal, redactor, permissions, approvals, siteRules, syncRemoteJournal }: WritesOptions) {
    const causes = (this.#causes = new WriteCauses(redactor))
    const onRejected = (failure: WriteFailure): void => void this.#failures.push(failure)
    const record = (this.record = new WriteRecord(journal, spec.earlierWrites))
    const sender = (this.#sender = new WriteSender({ journal, record, permissions, approvals, syncRemoteJournal }))
    this.#permissions = permissions
    this.#siteRules = siteRules
    this.#blockedOrigins = new BlockedOrigins({ siteRules, redactor, causes, record, onRejected })
    this.#guard = new WriteGuard({ spec, redactor, causes, permissions, record, sender, approvals, onRejected })
  }

  get isRehearsed(): boolean {
    return this.#guard.isRehearsed
  }

  take(outgoing: Outgoing, workspace: Workspace): Promise<void> {
    return (this.#siteRules.blocksSendingTo(outgoing.url) ? this.#blockedOrigins : this.#guard).take(
      outgoing,
      workspace,
    )
  }

  /** Of requests that were kept from another origin, and failed no step. Empty when there is nothing new. */
  takeWarning(): string {
    return this.#blockedOrigins.takeWarning()
  }

  /** The operator can be asked until this aborts. */
  attend(signal: AbortSignal): void {
    this.#guard.attend(signal)
  }

  /** Leaving a page would lose a text that it saves only after a pause. True if there was such a pause to wait out. */
  async awaitAutosave(turn: Turn, { stakes }: Plan): Promise<boolean> {
    const { isTyping, taught } = this.#causes.last ?? {}
    const isPending = async (): Promise<boolean> => (await ask(turn, 'hasPendingWork')) === true
    // Where there is a record, all that will come has been waited for.
    if (!isTyping || taught || !(stakes.opens ?? stakes.leadsTo) || !(await isPending())) return false
    const isOver = await turn.keepLooking(async () => !(await isPending()), { forMs: AUTOSAVE_MS })
    await turn.settle()
    return isOver === true
  }

  /** From here on, what the page sends is this step's doing. `isApproved`: the operator has said yes to the whole of it. */
  beginStep(turn: Turn, intent: Intent, plan: Plan, { isApproved, ...terms }: Terms & { isApproved: boolean }): void {
    this.#pageUrl = intent.url
    const taught = this.#permissions.recordOf(terms, intent.url)
    const step = this.#causes.begin(turn, intent, plan, {
      ...terms,
      taught,
      isMarked: plan.isFlagged && !plan.consequence,
    })
    if (isApproved) step.approved = new Set(Stake.options)
  }

  /** Waits for all that the last step has written or was taught to, and says what went wrong, if anything did. */
  async concludeStep(turn: Turn, { awaitsTaught }: { awaitsTaught: boolean }): Promise<WriteFailure | undefined> {
    const step = this.#causes.last
    for (;;) {
      const count = this.record.all.length
      await this.catchUp(turn)
      const failure = this.takeFailure(step?.step)
      if (failure || this.isRehearsed) return failure
      const [missing] = step && awaitsTaught && !turn.tab.prompts.isBlocking ? this.#missingOf(step) : []
      if (!step || !missing) return undefined
      const hasMore = (): boolean => this.record.all.length > count || turn.workspace.clock.isStopped
      const complaints = await ask(turn, 'complaints')
      if (complaints?.length) await turn.until(hasMore, TAUGHT_MS / 4)
      else if (!(await turn.until(hasMore, TAUGHT_MS))) await this.#whileWorking(turn, hasMore)
      if (hasMore()) continue
      const said = complaints?.length
        ? ` The page answered: ${complaints.map((each) => JSON.stringify(each)).join(', ')}`
        : ''
      const hasSent = this.record.all.some((write) => write.step === step.step && mayHaveGoneThrough(write))
      return new WriteFailure(
        'missing',
        step.step,
        `${hasSent ? 'The' : 'Nothing was saved: the'} page did not send ${kindInWords(missing)}, as it did when this step was taught.${said}`,
      )
    }
  }

  /** Waits for the writes that are under way, and judges them once the page has done with their answers. */
  async catchUp(turn: Turn): Promise<void> {
    const { clock, outbox } = turn.workspace
    const isUnderWay = (): boolean => clock.isStopped || outbox.isSorting
    const wasTakenOver = this.#wasTakenOver
    this.#wasTakenOver = false
    if (isUnderWay()) await turn.untilAnswered().then(() => turn.settle())
    if (!this.#sender.hasUnjudged) return
    // The page is then the person's doing, and says nothing of the write.
    if (wasTakenOver) return void this.#failures.push(...(await this.#sender.judgeAll(undefined)))
    if (await ask(turn, 'looksBusy')) {
      await turn.keepLooking(async () => !(await ask(turn, 'looksBusy')), { forMs: WORKING_MS })
      await turn.settle()
    }
    await turn.untilAnswered()
    this.#failures.push(...(await this.#sender.judgeAll(turn)))
  }

  /** The first of those of this step, or of any, which stands for the others. */
  takeFailure(step?: number): WriteFailure | undefined {
    const own = this.#failures.filter((failure) => step === undefined || failure.step === step)
    this.#failures = this.#failures.filter((failure) => !own.includes(failure))
    return own[0]
  }

  /** Before a run ends well: a page may save or delete only after a while. False if that failed, or is not over. */
  async finish(turn: Turn): Promise<boolean> {
    const step = this.#causes.last
    // Where there is a record, all that will come has been waited for.
    const isKnown = !step || step.taught !== undefined || this.isRehearsed
    if (!isKnown) await this.#whileWorking(turn, () => false)
    await this.catchUp(turn)
    return !this.takeFailure() && !this.#guard.hasEndless && (isKnown || !(await ask(turn, 'looksBusy')))
  }

  noteTakeover(): void {
    this.#wasTakenOver = true
    this.#causes.noteTakeover()
    this.#guard.dropAll('You took control before it was approved.')
  }

  async close(): Promise<void> {
    this.#guard.close()
    await this.#sender.close(CLOSING_MS)
  }

  #missingOf(cause: CausingStep): TaughtWrite[] {
    const { taught = [], step, approved } = cause
    const variables = this.#guard.variablesAt(this.#pageUrl)
    const made = this.record.all.filter((write) => write.step === step)
    // Another choice may make it another operation, which the operator has then approved in its place.
    const standsIn = ({ kind }: Write, wanted: TaughtWrite): boolean =>
      approved !== undefined &&
      kind.path === wanted.path &&
      !taught.some(({ operation }) => operation === kind.operation)
    return taught.filter(
      (each) =>
        !each.optional &&
        !this.#permissions.isLookup({ kind: { ...each, origin: each.origin ?? originOf(this.#pageUrl) } }, cause) &&
        !made.some((write) => standsIn(write, each)) &&
        !made.some(({ kind, page }) => isAsTaught(each, kind, { ...variables, pageUrl: page })),
    )
  }

  async #whileWorking(turn: Turn, isOver: () => boolean): Promise<void> {
    const isIdle = async (): Promise<boolean> =>
      isOver() || !((await ask(turn, 'looksBusy')) || (await ask(turn, 'hasPostponedWork')))
    await turn.keepLooking(isIdle, { forMs: WORKING_MS })
  }
}

/** Undefined for a page that cannot answer now. */
function ask<Name extends 'looksBusy' | 'hasPendingWork' | 'hasPostponedWork' | 'complaints'>(
  turn: Turn,
  name: Name,
): Promise<ResultOf<Name> | undefined> {
  const { document, traffic, prompts } = turn.tab
  if (!document || traffic.destination !== undefined || prompts.isBlocking) return Promise.resolve(undefined)
  return turn.wait(document.call<Name>(name, ...([] as ArgumentsOf<Name>))).catch(unlessPageFails)
}
