import { Changes } from '#main/base/changes'
import { onlyReads } from '#main/browser/network/held'
import type { Outgoing } from '#main/browser/network/outbox'
import type { Workspace } from '#main/browser/workspace'
import type { Redactor } from '#main/secrets/redactor'
import { withoutTokens } from '#main/writes/addresses'
import { WriteFailure } from '#main/writes/failure'
import { isAsTaught, type Variables } from '#main/writes/likeness'
import type { Permissions } from '#main/writes/permissions'
import { inspect, type Inspected } from '#main/writes/sorting'
import { valuesOf } from '#main/writes/values'
import { inputsOf, type RunSpec } from '#shared/model/runs'
import type { WriteRequest } from '#shared/model/runs/writes'
import type { Answer, Approvals } from '../core/approvals/approvals.ts'
import { digestOfRequest, PageRetries } from './page-retries.ts'
import type { CausingStep, WriteCauses } from './write-causes.ts'
import { questionAbout, repeatsOf, shownOf } from './write-question.ts'
import type { WriteRecord } from './write-record.ts'
import type { HeldWrite, WriteSender } from './write-sender.ts'

/** Writes that come this close together are put to the operator as one question. */
const GATHER_MS = 100
const LONGEST_GATHER_MS = 3000
/** A step that keeps sending one kind for longer has started a poll, or a job too long to wait for. */
const LONGEST_CHAIN_MS = 60_000

const LEFTOVER = 'It came as the page was being left, and the step did not send it when it was taught.'

export interface WriteGuardOptions {
  spec: RunSpec
  redactor: Redactor
  causes: WriteCauses
  permissions: Permissions
  record: WriteRecord
  sender: WriteSender
  approvals: Approvals
  onRejected(failure: WriteFailure): void
}

/**
 * A page that is being left can no longer say what a request is for, so a late search for what was typed looks like a
 * write. A step with a record is known to need no such thing.
 */
function isLeftover({ outgoing, sender, kind }: Inspected, { taught }: CausingStep, variables: Variables): boolean {
  const isOrphan = outgoing.via === 'script' && !sender.isTraced && sender.actedAt === null
  return isOrphan && taught !== undefined && !taught.some((each) => isAsTaught(each, kind, variables))
}

/** Holds each write of a run until it is known to be approved, taught or allowed, and asks the operator where it is not. */
export class WriteGuard {
  /** A rehearsal has come to its first write. */
  isRehearsed = false
  /** Some writes are no longer waited for, so nobody can say that all have been made. */
  hasEndless = false
  readonly #options: WriteGuardOptions
  readonly #changes = new Changes()
  #held: HeldWrite[] = []
  #isDeciding = false
  /** Aborts when the pilot stops driving. The operator is asked only while it drives. */
  #driving: AbortSignal | undefined
  #isClosed = false
  /** Resolves once every request so far is held or has been let go. */
  #sorted: Promise<unknown> = Promise.resolve()
  readonly #retries = new PageRetries()

  constructor(options: WriteGuardOptions) {
    this.#options = options
  }

  attend(signal: AbortSignal): void {
    this.#driving = signal
    this.#decideAll()
  }

  /** Resolves once it is known whether this is a write. */
  take(outgoing: Outgoing, workspace: Workspace): Promise<void> {
    const earlier = this.#sorted
    const sorting = this.#sort(outgoing, workspace, earlier)
    this.#sorted = Promise.allSettled([earlier, sorting]).then(() => {})
    return sorting
  }

  async #sort(outgoing: Outgoing, workspace: Workspace, earlier: Promise<unknown>): Promise<void> {
    const { causes, permissions, redactor, sender } = this.#options
    const context = causes.contextWith(workspace.spentUrls)
    const inspected = await inspect(outgoing, context)
    if (inspected?.sort === 'sign_in') causes.noteSignIn(inspected)
    // It may be the page's next try at a write that is still being inspected, and is about to be held.
    if (inspected?.sort === 'own' && !onlyReads(outgoing.method)) await earlier
    if (inspected && this.#retries.isRetry(inspected, this.#held)) return outgoing.drop()
    const step = inspected?.sort === 'write' ? causes.stepOf(inspected) : undefined
    const kind = inspected && redactor.json(inspected.kind)
    if (
      !inspected ||
      !kind ||
      !step ||
      step.isPersons ||
      permissions.isLookup({ kind, stake: inspected.stake }, step)
    ) {
      // Leaving the page would cut off its writes, or their answers.
      if (outgoing.via === 'page') void this.#untilPageMayLeave(workspace).then(() => outgoing.pass())
      else outgoing.pass()
      return
    }
    const { fields, sender: from, stake } = inspected
    const request = {
      ...redactor.json({ sentence: step.sentence, page: from.pageUrl, url: withoutTokens(outgoing.url) }),
      step: step.step,
      method: outgoing.method,
      kind,
      values: valuesOf(fields, from.scene, context.typed, redactor),
      stake,
    }
    const spoiltField = await from.findSpoiltField()
    if (spoiltField !== null) return this.#dropSpoilt(outgoing, request, step, spoiltField)
    const [variables, digest] = [this.variablesAt(request.page), digestOfRequest(inspected)]
    if (isLeftover({ ...inspected, kind }, step, variables)) {
      this.#options.record.add(request, step.place, { outcome: 'not_sent', status: null, reason: LEFTOVER })
      return outgoing.drop()
    }
    const isEndless = sender.msSinceFirst(kind, step) > LONGEST_CHAIN_MS
    this.hasEndless ||= isEndless
    const resume = isEndless ? (): void => {} : workspace.clock.stop()
    this.#held.push({ inspected, request, digest, step, variables, workspace, resume })
    this.#changes.notify()
    this.#decideAll()
  }

  variablesAt(pageUrl: string): Variables {
    const { spec, causes, redactor } = this.#options
    return redactor.json({ values: [...Object.values(inputsOf(spec)), ...causes.texts], pageUrl })
  }

  /** For a takeover, in which nothing is held. */
  dropAll(reason: string): void {
    for (const write of this.#held) this.#withhold(write, reason)
  }

  close(): void {
    this.#isClosed = true
    this.dropAll('The run ended before this was approved.')
  }

  #dropSpoilt(outgoing: Outgoing, request: WriteRequest, step: CausingStep, field: string): void {
    const reason = `Nothing was sent: the page has changed what was typed into ${field ? JSON.stringify(field) : 'a field'}.`
    outgoing.drop()
    this.#options.record.add(request, step.place, { outcome: 'not_sent', status: null, reason })
    this.#options.onRejected(new WriteFailure('rejected', step.step, reason))
  }

  async #untilPageMayLeave({ outbox }: Workspace): Promise<void> {
    await outbox.untilSorted()
    await this.#options.sender.untilPageMayLeave(() => this.#held)
  }

  #decideAll(): void {
    if (this.#isDeciding) return
    this.#isDeciding = true
    void (async () => {
      try {
        while (this.#held[0] && (await this.#decide(this.#held[0])));
      } finally {
        this.#isDeciding = false
      }
    })()
  }

  /** False when it takes a question, and the pilot is not driving. */
  async #decide(first: HeldWrite): Promise<boolean> {
    const { spec, sender } = this.#options
    const { step } = first
    if (this.#isClosed || this.isRehearsed || step.isRejected) this.#withhold(first)
    else if (spec.rehearse) {
      await this.#gather()
      for (const write of shownOf(this.#held)) this.#withhold(write, 'This was a rehearsal.')
      this.isRehearsed = true
    } else if (this.#mayGo(first)) await this.#release(first)
    else if (!this.#driving || this.#driving.aborted) return false
    else await this.#ask(step, this.#driving)
    sender.changes.notify()
    return true
  }

  #mayGo(write: HeldWrite): boolean {
    const { approvals, permissions, record, sender } = this.#options
    const { request, step, digest, variables } = write
    const repeats = repeatsOf(write, record)
    // One answer covers a step's follow-ups, but not a second copy or something graver.
    const isFollowUp =
      approvals.coversFollowUps &&
      step.approved !== undefined &&
      (request.stake === undefined || step.approved.has(request.stake)) &&
      sender.idsOf(digest, step).length === 0 &&
      !repeats.some(({ step: number, outcome }) => number === step.step && outcome === 'unknown')
    if (isFollowUp) return true
    if (repeats.length > 0) return false
    if (permissions.allows(request, step, variables)) return true
    const isVouchedFor = sender.takePass(digest) || record.confirmedBy(request) !== undefined
    if (isVouchedFor) step.approved = new Set([request.stake])
    return isVouchedFor
  }

  async #gather(): Promise<void> {
    const deadline = performance.now() + LONGEST_GATHER_MS
    for (let count = 0; count !== this.#held.length && performance.now() < deadline;) {
      count = this.#held.length
      await this.#changes.until(() => this.#held.length > count, { timeoutMs: GATHER_MS })
    }
  }

  async #ask(step: CausingStep, signal: AbortSignal): Promise<void> {
    const { approvals, permissions } = this.#options
    await this.#gather()
    const writes = this.#held.filter((each) => each.step === step)
    const question = questionAbout(writes, step, this.#options)
    if (!question) return
    const grant = ({ always, permit }: Answer): Promise<void> | undefined =>
      (permit ?? always) ? permissions.grant(question.writes, step, permit ?? 'always') : undefined
    const answer = await approvals.ask(question, grant, signal).catch(() => undefined)
    await this.#apply(
      answer,
      step,
      writes.filter((each) => this.#held.includes(each)),
    )
  }

  async #apply(answer: Answer | undefined, step: CausingStep, writes: HeldWrite[]): Promise<void> {
    if (answer?.permit === 'lookup') {
      const isLookup = (write: HeldWrite): boolean => this.#options.permissions.isLookup(write.request, write.step)
      for (const write of this.#held.filter(isLookup)) {
        this.#forget(write)
        write.inspected.outgoing.pass()
        write.resume()
      }
    } else if (answer?.approved) {
      step.approved = new Set([...(step.approved ?? []), ...writes.map(({ request }) => request.stake)])
      // A document goes last, since it takes the page away from under the others.
      const isDocument = ({ inspected }: HeldWrite): number => Number(inspected.outgoing.via === 'page')
      for (const write of writes.toSorted((a, b) => isDocument(a) - isDocument(b))) await this.#release(write)
    } else {
      const said = answer?.note ? ` They said: ${answer.note}` : ''
      const cause = answer ? 'The operator rejected this action.' : 'The question was not answered.'
      step.isRejected = true
      const failure = new WriteFailure(
        'rejected',
        step.step,
        `${cause} Nothing was sent this time, whatever the page now shows.${said}`,
      )
      if (!this.#driving?.aborted) this.#options.onRejected(failure)
      for (const write of writes) if (answer) this.#retries.noteRejected(write)
      for (const write of shownOf(writes)) this.#withhold(write, answer ? 'You rejected it.' : 'It was not approved.')
    }
  }

  async #release(write: HeldWrite): Promise<void> {
    if (!this.#forget(write)) return
    this.#retries.noteSent(write)
    this.#options.causes.noteSent(write.inspected)
    await this.#options.sender.send(write)
  }

  /** Without a reason it is not journalled, being only the page's next try. */
  #withhold(write: HeldWrite, reason?: string): void {
    if (!this.#forget(write)) return
    if (reason) this.#options.record.add(write.request, write.step.place, { outcome: 'not_sent', status: null, reason })
    write.inspected.outgoing.drop()
    write.resume()
    this.#options.sender.changes.notify()
  }

  #forget(write: HeldWrite): boolean {
    const wasHeld = this.#held.includes(write)
    this.#held = this.#held.filter((each) => each !== write)
    return wasHeld
  }
}
