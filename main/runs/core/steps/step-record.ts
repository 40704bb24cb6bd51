import { isDeepStrictEqual } from 'node:util'
import type { HistoryEntry } from '#main/agent/decider'
import type { Question } from '#main/policy/policy'
import type { Redactor } from '#main/secrets/redactor'
import type { Row } from '#shared/model/results'
import type { RunState } from '#shared/model/runs'
import type { RunHappening } from '#shared/model/runs/events'
import { withoutQuery } from '#shared/text/address'
import { clip } from '#shared/text/format'
import type { Journal } from '../journal.ts'
import { historyEntry, type Intent, type ResumeState } from './resume-state.ts'

type Outcome = Omit<Extract<RunHappening, { type: 'outcome' }>, 'type' | 'step'>

export const CUT_SHORT: Outcome = {
  status: 'cut_short',
  report: 'It was cut short, and may have taken effect in part or in whole.',
}

/** The same control on the same page. */
function isSameControl(one: Intent, other: Intent): boolean {
  const pageOf = ({ url }: Intent): string => withoutQuery(url)
  const isSame = one.sentence === other.sentence || one.commits?.control === (other.commits?.control ?? null)
  return isSame && pageOf(one) === pageOf(other)
}

function askAbout({ sentence, commits }: Intent): RunState {
  const values = clip((commits?.values ?? []).map(({ label, value }) => `${label}: ${value}`).join('; '), 400)
  const reason = `This step was cut off, and may have gone through: ${sentence}${values && ` (${values})`}. Check on the site, and say whether it did.`
  return { phase: 'needs_person', cause: 'doubt', reason }
}

/** A run's steps, for the journal and for the decider, and the doubts about those whose effect no request shows. */
export class StepRecord {
  readonly history: HistoryEntry[]
  count: number
  /** Why the last step failed. */
  error: string | null = null
  readonly #journal: Journal
  readonly #redactor: Redactor
  /** From before an interruption, or cut short. */
  #committed: Intent[]
  #doubt: Intent | undefined

  constructor(journal: Journal, redactor: Redactor, past?: ResumeState) {
    this.#journal = journal
    this.#redactor = redactor
    this.history = [...(past?.history ?? [])]
    this.count = past?.steps ?? 0
    this.#committed = past?.committed ?? []
    if (past?.unfinished?.commits) this.#doubt = past.unfinished
    else if (past?.unfinished) this.end(past.unfinished, CUT_SHORT)
    if (past && !this.#doubt) this.history.push({ kind: 'resumed' })
  }

  get isJustResumed(): boolean {
    return this.#doubt !== undefined || this.history.at(-1)?.kind === 'resumed'
  }

  get followUp(): string | undefined {
    return this.history.findLast((entry) => entry.kind === 'follow_up')?.goal
  }

  /** The state in which the run stays for as long as a step is in doubt. */
  get doubt(): RunState | undefined {
    return this.#doubt && askAbout(this.#doubt)
  }

  /** An action that may do harm if it is repeated starts only once its intent is on the disk. */
  async begin(intent: Intent, mayDoHarm: boolean): Promise<void> {
    this.count = intent.step
    this.#journal.append(intent)
    if (mayDoHarm) await this.#journal.sync()
  }

  end(intent: Intent, { report: words, ...rest }: Outcome, { hasWritten = false } = {}): void {
    const outcome = { ...rest, report: this.#redactor.text(words) }
    this.history.push(historyEntry(intent, outcome, hasWritten))
    this.error = outcome.status === 'failed' ? outcome.report : null
    this.#journal.append({ type: 'outcome', step: intent.step, ...outcome })
    if (outcome.status === 'cut_short' && intent.consequence) this.#committed.push(this.#redactor.json(intent))
    // A journal that breaks says so itself.
    if (intent.commits) this.#journal.sync().catch(() => {})
  }

  /** A list that is read a second time, as after an interruption, is not added twice. */
  addRows(read: Row[]): void {
    const rows = this.#redactor.json(read)
    const { events } = this.#journal
    const earlier = events.slice(events.findLastIndex(({ type }) => type === 'follow_up') + 1)
    const isKnown = earlier.some((event) => event.type === 'collected' && isDeepStrictEqual(event.rows, rows))
    if (rows.length > 0 && !isKnown) this.#journal.append({ type: 'collected', rows })
  }

  /** Tells the decider what has come of an earlier step since. */
  addNews(text: string, { isFailure }: { isFailure: boolean }): void {
    const redacted = this.#redactor.text(text)
    this.history.push({ kind: 'news', text: redacted })
    this.error = isFailure ? redacted : null
  }

  /** Like news, for what failed no step. It joins the error, which is all that a decide endpoint reads. */
  addWarning(text: string): void {
    if (text === '') return
    const { error } = this
    this.addNews(text, { isFailure: true })
    if (error) this.error = `${error} ${this.error}`
  }

  /** For a step whose tab crashed under it. */
  putInDoubt(intent: Intent): RunState {
    this.#doubt = this.#redactor.json(intent)
    this.#journal.append({ type: 'outcome', step: intent.step, ...CUT_SHORT })
    return askAbout(intent)
  }

  /** False when no step is in doubt. */
  settleDoubt(happened: boolean): boolean {
    const intent = this.#doubt
    if (!intent) return false
    this.#doubt = undefined
    const report = `The operator says that this ${happened ? 'took' : 'did not take'} effect.`
    this.end(intent, { status: happened ? 'done' : 'failed', report, isOperatorsWord: true })
    // A decide endpoint is told no reports, only errors and messages.
    if (happened) this.history.push({ kind: 'message', text: `This took effect: ${intent.sentence}` })
    this.history.push({ kind: 'resumed' })
    if (happened) this.#committed.push(intent)
    return true
  }

  /** Asked in every approval mode: what was approved in advance was doing it once. */
  questionIfRepeated(intent: Intent): Question | undefined {
    const now = this.#committed.length > 0 && this.#redactor.json(intent)
    const earlier = now && this.#committed.find((each) => isSameControl(each, now))
    return earlier
      ? { reason: `Step ${earlier.step} did this before the interruption, so it may be done twice.` }
      : undefined
  }

  /** The operator has let a step be done again, and need not be asked about that button any more. */
  noteApproved(approved: Intent): void {
    const now = this.#redactor.json(approved)
    this.#committed = this.#committed.filter((each) => !isSameControl(each, now))
  }
}
