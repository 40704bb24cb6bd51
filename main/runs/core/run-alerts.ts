import { randomUUID } from 'node:crypto'
import type { Alerts, Occasion } from '#main/alerts/alerts'
import type { Result } from '#main/alerts/attachments'
import { Changes } from '#main/base/changes'
import type { Redactor } from '#main/secrets/redactor'
import { routineOf, type RunSpec, type RunState } from '#shared/model/runs'
import type { Finished } from '#shared/model/runs/endings'
import { changesOf, downloadsOf, rowsReadIn, type RunEvent, stateOf } from '#shared/model/runs/events'
import { csvOf } from '#shared/text/tables'
import { type About, aboutRun, batchOf, failureOf, isFailure, nameOf, questionOf, recoveryOf } from './occasions.ts'

/** A spreadsheet whose rows are replaced is written as the run ends, which is mostly just after its last message. */
const WAIT_FOR_FILES_MS = 10_000

export interface RunAlertsOptions {
  /** Absent on a worker, whose jobs are reported by the engines that are connected to its server. */
  alerts: Alerts | undefined
  runId: string
  spec: RunSpec
  events: () => readonly RunEvent[]
  redactor?: Redactor
  reminderMinutes?: () => number
  wasRejectedFromPhone?: () => boolean
}

/**
 * Raises the alerts of one run. One that was started in the window has you at hand, and so reaches your destinations
 * only with what it tells, and with a question that you have left waiting.
 */
export class RunAlerts {
  readonly #options: RunAlertsOptions
  readonly #about: About
  readonly #isUnattended: boolean
  readonly #states = new Changes()
  #question: { key: string; reminder: NodeJS.Timeout | undefined } | undefined

  constructor(options: RunAlertsOptions) {
    const { runId, spec } = options
    this.#options = options
    this.#isUnattended = !spec.isFromWindow && spec.kind !== 'recording' && spec.decider.kind !== 'tour'
    this.#about = { ...aboutRun(runId, spec), ...(!this.#isUnattended && { subject: null }) }
  }

  /** Call it with each state of the run. */
  follow(state: RunState): void {
    const { alerts } = this.#options
    const question = this.#question
    this.#question = undefined
    this.#states.notify()
    clearTimeout(question?.reminder)
    if (state.phase === 'finished') this.#end(state, question?.key)
    if (question) alerts?.withdraw(question.key)
    this.#ask(state)
  }

  /** For a step that tells you something. */
  tell(text: string, title = this.#options.spec.goal): void {
    const { spec } = this.#options
    if (spec.rehearse) return
    const results = (): Promise<Result[]> => this.#results()
    this.#raise({ event: 'notice', title, text, results, reach: spec.kind === 'recording' ? 'desktop' : 'everywhere' })
  }

  get #group(): string {
    return batchOf(this.#options.spec) ?? this.#options.runId
  }

  /** Its files, or else the rows that it has read. */
  async #results(): Promise<Result[]> {
    const { events } = this.#options
    await this.#states.until(() => stateOf(events()).phase !== 'running', { timeoutMs: WAIT_FOR_FILES_MS })
    const [files, rows] = [downloadsOf(events()), rowsReadIn(events())]
    return files.length > 0 || rows.length === 0 ? files : [{ name: 'rows.csv', bytes: Buffer.from(csvOf(rows)) }]
  }

  #ask(state: RunState): void {
    const name = nameOf(this.#about)
    const { spec } = this.#options
    const asking = { at: Date.now(), waitMinutes: spec.waitMinutes, startedBy: routineOf(spec)?.startedBy }
    const question = questionOf(state, name, asking)
    if (!question) return
    const key = randomUUID()
    const [everywhere, desktop] = [{ key }, { reach: 'desktop' as const }]
    this.#raise({ ...question, ...(this.#isUnattended ? everywhere : desktop) })
    const remind = (): void =>
      this.#raise({
        ...question,
        title: `${name} is still waiting for you`,
        ...(this.#isUnattended ? desktop : everywhere),
      })
    const minutes = this.#options.reminderMinutes?.()
    this.#question = { key, reminder: minutes ? setTimeout(remind, minutes * 60_000).unref() : undefined }
  }

  #end(ending: Finished, question: string | undefined): void {
    const { alerts, runId, spec, events, wasRejectedFromPhone } = this.#options
    if (ending.status === 'succeeded') this.#tellOfWatches()
    alerts?.endGroup(runId)
    // A program that sends its own steps hears at once how they went.
    if (!this.#isUnattended || spec.rehearse || (spec.kind !== 'routine' && spec.kind !== 'goal')) return

    // A terminal or a program has shown the ending on this computer already.
    const reach = routineOf(spec)?.startedBy ? 'everywhere' : 'destinations'
    const name = nameOf(this.#about)
    const told = events().flatMap((event) => (event.type === 'told' ? event.text : []))
    const failure = this.#occasion({ ...failureOf(ending, name, changesOf(events())), reach, told })
    // A batch reports for its rows.
    if (batchOf(spec)) return
    if (question && ending.status === 'stopped' && isFailure(ending)) return alerts?.lapse(question, failure)
    // Your own no is not a fault of the routine, and must not silence the next one.
    if (isFailure(ending)) void alerts?.raise(wasRejectedFromPhone?.() ? { ...failure, subject: null } : failure)
    if (ending.status !== 'succeeded') return
    alerts?.recover(this.#occasion({ ...recoveryOf(name), reach }))
    this.#tellOfHealing()
  }

  /** Once for each version, since every run heals afresh until the fix is kept. */
  #tellOfHealing(): void {
    const { spec, events } = this.#options
    const routine = routineOf(spec)
    if (!routine?.startedBy || !events().some((event) => event.type === 'fix' && event.fix.kind === 'heal')) return
    const [title, key] = [`${nameOf(this.#about)} has mended a step`, `${routine.id} ${routine.version} healed`]
    this.#raise({ event: 'notice', title, key, text: 'The site has changed. Look at the fix, and keep it.' })
  }

  /** A routine that says something itself has chosen its own words for that. */
  #tellOfWatches(): void {
    const events = this.#options.events()
    if (events.some(({ type }) => type === 'told')) return
    for (const event of events)
      if (event.type === 'branch' && event.holds && event.changes)
        this.tell(event.changes.join('\n'), `A value that ${nameOf(this.#about)} watches has changed`)
  }

  #occasion(occasion: Occasion): Occasion {
    return { ...this.#about, group: this.#group, redactor: this.#options.redactor, ...occasion }
  }

  #raise(occasion: Occasion): void {
    void this.#options.alerts?.raise(this.#occasion(occasion))
  }
}
