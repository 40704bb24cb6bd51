import { Changes } from '#main/base/changes'
import { loadsDocument, type Response } from '#main/browser/network/held'
import type { Turn } from '#main/browser/turn'
import type { Workspace } from '#main/browser/workspace'
import { isSignInAddress } from '#main/writes/addresses'
import { WriteFailure } from '#main/writes/failure'
import { isAsTaught, type Variables } from '#main/writes/likeness'
import { Looks } from '#main/writes/looks'
import type { Permissions } from '#main/writes/permissions'
import type { Inspected } from '#main/writes/sorting'
import { judge, type Look } from '#main/writes/verdict'
import { isSameKind, type WriteAnswer, type WriteKind, type WriteRequest } from '#shared/model/runs/writes'
import type { Approvals } from '../core/approvals/approvals.ts'
import type { Journal } from '../core/journal.ts'
import type { CausingStep } from './write-causes.ts'
import type { WriteRecord } from './write-record.ts'

/** After this long without an answer, a write is unknown. */
const ANSWER_MS = 90_000
const WITHDRAWN = 'The page gave it up before it could be sent.'

export interface HeldWrite {
  inspected: Inspected
  request: WriteRequest
  digest: string
  step: CausingStep
  variables: Variables
  workspace: Workspace
  /** Lets the session's clock go on. */
  resume: () => void
}

/** Without its body, which may be large. */
interface SentWrite extends Pick<HeldWrite, 'request' | 'digest' | 'step' | 'variables'> {
  id: number
  at: number
  isDocument: boolean
  wasOnSignInPage: boolean
  response?: Response
  /** Until the page has been looked at, that of the response alone. */
  answer?: WriteAnswer
}

export interface WriteSenderOptions {
  journal: Journal
  record: WriteRecord
  permissions: Permissions
  approvals: Pick<Approvals, 'mayBeRemembered'>
  /** On a worker, resolves once the server has the journal so far. */
  syncRemoteJournal: ((signal: AbortSignal) => Promise<void>) | undefined
}

/** Journals a write, sends it, and journals what came of it. */
export class WriteSender {
  /** Notified when a write has been decided on or answered. */
  readonly changes = new Changes()
  readonly #options: WriteSenderOptions
  readonly #looks = new Looks()
  readonly #closing = new AbortController()
  readonly #sent: SentWrite[] = []
  #unjudged: SentWrite[] = []
  /** The digests of approved writes that never reached the site, each of which may go once more. */
  readonly #passes = new Set<string>()

  constructor(options: WriteSenderOptions) {
    this.#options = options
  }

  get hasUnjudged(): boolean {
    return this.#unjudged.length > 0
  }

  /** The writes of this very content that may have gone through. */
  idsOf(digest: string, step?: CausingStep): number[] {
    const counts = ({ answer }: SentWrite): boolean => answer?.outcome !== 'refused' && answer?.outcome !== 'not_sent'
    return this.#sent
      .filter((each) => each.digest === digest && (!step || each.step === step) && counts(each))
      .map(({ id }) => id)
  }

  /** Zero until the step has sent this kind twice. */
  msSinceFirst(kind: WriteKind, step: CausingStep): number {
    const [first, second] = this.#sent.filter((each) => each.step === step && isSameKind(each.request.kind, kind))
    return first && second ? Date.now() - first.at : 0
  }

  takePass(digest: string): boolean {
    return this.#passes.delete(digest)
  }

  /** `held` gives those that are still to be decided on. */
  async untilPageMayLeave(held: () => HeldWrite[] = () => []): Promise<void> {
    const isAnswered = ({ isDocument, response }: SentWrite): boolean => isDocument || response !== undefined
    await this.changes.until(
      () => this.#unjudged.every(isAnswered) && held().every(({ inspected }) => inspected.outgoing.via === 'page'),
    )
  }

  /** Resolves once it has left, or has turned out not to. Never rejects. */
  async send({ inspected, workspace, resume, ...write }: HeldWrite): Promise<void> {
    const { journal, record, syncRemoteJournal } = this.#options
    const { outgoing, sender } = inspected
    if (outgoing.via === 'page') await this.untilPageMayLeave()
    this.#looks.noteScene(sender.scene)
    if (outgoing.method === 'GET') workspace.spentUrls.add(outgoing.url)
    const sent: SentWrite = {
      ...write,
      id: record.add(write.request, write.step.place),
      at: Date.now(),
      isDocument: loadsDocument(outgoing),
      wasOnSignInPage: sender.scene?.signIn === 'password' || isSignInAddress(sender.pageUrl),
    }
    this.#sent.push(sent)
    this.#unjudged.push(sent)
    const receive = (response: Response): void => {
      if (sent.response) return
      this.#receive(sent, response)
      resume()
    }
    try {
      await Promise.all([journal.sync(), syncRemoteJournal?.(this.#closing.signal)])
    } catch {
      outgoing.drop()
      return receive({ kind: 'withdrawn' })
    }
    const { response } = await outgoing.send()
    const timer = setTimeout(receive, ANSWER_MS, { kind: 'lost' }).unref()
    void response.then(receive).finally(() => clearTimeout(timer))
    // One that was withdrawn is known to be by now, and the page's next try must find it so.
    await Promise.resolve()
  }

  /** Judges all that have been answered by the page as it is now, and gives those that failed, the unknown first. */
  async judgeAll(turn: Turn | undefined): Promise<WriteFailure[]> {
    const answered = this.#unjudged.filter(({ response }) => response)
    const lookFor = turn && answered.length > 0 ? await this.#looks.take(turn) : undefined
    this.#unjudged = this.#unjudged.filter((each) => !answered.includes(each))
    for (const sent of answered) {
      const look = lookFor?.(sent.digest)
      const answer = this.#answerOf(sent, look)
      sent.answer = answer
      this.#options.record.answer(sent.id, answer)
      if (look && answer.outcome === 'refused') this.#looks.noteRefusal(look, sent.digest)
      if (sent.step.approved && (answer.outcome === 'not_sent' || answer.isSignedOut)) this.#passes.add(sent.digest)
      if (answer.outcome === 'accepted') await this.#remember(sent)
    }
    // A page may try again by itself, as after it has renewed its token.
    const isMended = ({ id, digest, answer }: SentWrite): boolean =>
      answer?.outcome !== 'unknown' &&
      answered.some((each) => each.id > id && each.digest === digest && each.answer?.outcome === 'accepted')
    // A page that is being left cannot wait for its last requests, held or not.
    const isFarewell = ({ id, step, answer }: SentWrite): boolean =>
      answer?.outcome === 'not_sent' && this.#sent.some((each) => each.step === step && each.isDocument && each.id < id)
    const failures = answered
      .filter((each) => !isMended(each) && !isFarewell(each))
      .flatMap((each) => failureOf(each) ?? [])
    for (const { digest, answer } of answered) if (answer?.outcome === 'accepted') this.#passes.delete(digest)
    return failures.toSorted((a, b) => Number(b.fate === 'unknown') - Number(a.fate === 'unknown'))
  }

  /** Gives those that are on their way a moment, since an answer is worth more than a doubt. */
  async close(patienceMs: number): Promise<void> {
    this.#closing.abort()
    await this.changes.until(() => this.#unjudged.every(({ response }) => response), { timeoutMs: patienceMs })
    for (const sent of this.#unjudged) sent.response ??= { kind: 'lost' }
    await this.judgeAll(undefined)
  }

  #receive(sent: SentWrite, response: Response): void {
    sent.response = response
    const answer = this.#answerOf(sent, undefined)
    // The page can only make it worse. Were the engine to die now, or the page to try again, this much is known.
    const isBad = answer.outcome !== 'accepted' && (answer.status === null || answer.status >= 400)
    if (isBad) this.#options.record.answer(sent.id, (sent.answer = answer))
    this.changes.notify()
  }

  #answerOf(
    { response, request, step, variables, isDocument, wasOnSignInPage }: SentWrite,
    look: Look | undefined,
  ): WriteAnswer {
    if (!response || response.kind === 'withdrawn') return { outcome: 'not_sent', status: null, reason: WITHDRAWN }
    const taught = step.taught?.find((each) => isAsTaught(each, request.kind, variables))?.reply
    return judge({ response, isDocument, look, wasOnSignInPage, taught, variables })
  }

  async #remember({ id, step }: SentWrite): Promise<void> {
    const { record, permissions, approvals } = this.#options
    const write = record.all[id - 1]
    if (!approvals.mayBeRemembered) return
    if (!write || !step.routine || step.taught || !step.approved || step.isMarked || step.isHealed) return
    // Typing may send a draft one day and not the next. If it cannot be kept, the step only asks again.
    await permissions.remember(write, step, { optional: step.isTyping || undefined }).catch(() => {})
  }
}

function failureOf({ answer, step }: SentWrite): WriteFailure | undefined {
  if (!answer || answer.outcome === 'accepted') return undefined
  const fate = answer.outcome === 'not_sent' ? 'withdrawn' : answer.isSignedOut ? 'signed_out' : answer.outcome
  return new WriteFailure(fate, step.step, answer.reason ?? '')
}
