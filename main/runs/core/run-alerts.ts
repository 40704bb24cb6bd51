import { randomUUID } from 'node:crypto'
import type { Alerts, Occasion } from '#main/alerts/alerts'
import type { Result } from '#main/alerts/attachments'
import type { Redactor } from '#main/secrets/redactor'
import { routineOf, type RunSpec, type RunState } from '#shared/model/runs'
import type { Finished } from '#shared/model/runs/endings'
import { downloadsOf, type RunEvent } from '#shared/model/runs/events'
import {
  type About,
  aboutRun,
  batchOf,
  changesMadeIn,
  failureOf,
  isFailure,
  nameOf,
  questionOf,
  recoveryOf,
} from './occasions.ts'

export interface RunAlertsOptions {
  /** Absent on a worker, whose jobs are reported by the engines that are connected to its server. */
  alerts: Alerts | undefined
  runId: string
  spec: RunSpec
  events: () => readonly RunEvent[]
  redactor?: Redactor
  reminderMinutes?: () => number
}

/**
 * Raises the alerts of one run. One that was started in the window has you at hand, and so reaches your destinations
 * only with what it tells, and with a question that you have left waiting.
 */
export class RunAlerts {
  readonly #options: RunAlertsOptions
  readonly #about: About
  readonly #isUnattended: boolean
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
    clearTimeout(question?.reminder)
    if (state.phase === 'finished') this.#end(state, question?.key)
    if (question) alerts?.withdraw(question.key)
    this.#ask(state)
  }

  /** For a step that tells you something. */
  tell(text: string, title = this.#options.spec.goal): void {
    const { spec, events } = this.#options
    if (spec.rehearse) return
    const results = async (): Promise<Result[]> => downloadsOf(events())
    this.#raise({ event: 'notice', title, text, results, reach: spec.kind === 'recording' ? 'desktop' : 'everywhere' })
  }

  /** For a run that an engine which died has left behind. Its batch has died with it, and cannot say so itself. */
  reportCutOff(ending: Finished): void {
    if (!batchOf(this.#options.spec)) return this.follow(ending)
    const title = `A batch of ${nameOf(this.#about)} did not finish`
    const text = 'Wheelhouse closed before the batch had ended. Resume it to do the rest.'
    this.#raise({ event: 'failed', title, text })
  }

  get #group(): string {
    return batchOf(this.#options.spec) ?? this.#options.runId
  }

  #ask(state: RunState): void {
    const name = nameOf(this.#about)
    const question = questionOf(state, name)
    if (!question) return
    const key = randomUUID()
    const [loud, quiet] = [{ key }, { reach: 'desktop' as const }]
    this.#raise({ ...question, ...(this.#isUnattended ? loud : quiet) })
    const remind = (): void =>
      this.#raise({ ...question, title: `${name} is still waiting for you`, ...(this.#isUnattended ? quiet : loud) })
    const minutes = this.#options.reminderMinutes?.()
    this.#question = { key, reminder: minutes ? setTimeout(remind, minutes * 60_000).unref() : undefined }
  }

  #end(ending: Finished, question: string | undefined): void {
    const { alerts, runId, spec, events } = this.#options
    const routine = routineOf(spec)
    if (ending.status === 'succeeded') this.#tellOfWatches()
    // A batch reports for its rows, and a program that sends its own steps hears at once how they went.
    if (batchOf(spec)) return
    alerts?.endGroup(runId)
    if (!this.#isUnattended || spec.rehearse || (spec.kind !== 'routine' && spec.kind !== 'goal')) return

    // A terminal or a program has shown the ending on this computer already.
    const reach = routine?.startedBy ? 'everywhere' : 'destinations'
    const name = nameOf(this.#about)
    if (isFailure(ending)) {
      const told = events().flatMap((event) => (event.type === 'told' ? event.text : []))
      const failure = this.#occasion({ ...failureOf(ending, name, changesMadeIn(events())), reach, told })
      if (question && ending.status === 'stopped') alerts?.lapse(question, failure)
      else void alerts?.raise(failure)
    } else if (ending.status === 'succeeded') {
      alerts?.recover({ ...this.#about, ...recoveryOf(name), reach, redactor: this.#options.redactor })
      if (routine?.startedBy && events().some((event) => event.type === 'fix' && event.fix.kind === 'heal')) {
        const text = 'The site has changed. Look at the fix, and keep it.'
        this.#raise({
          event: 'notice',
          title: `${name} has healed`,
          text,
          key: `${routine.id} ${routine.version} healed`,
        })
      }
    }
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
