import { definitionOf } from '#main/actions/parse'
import { reasonToWait } from '#main/runs/core/attention'
import type { Download } from '#shared/model/runs'
import type { RunEvent } from '#shared/model/runs/events'
import type { Finish, Heartbeat } from '../protocol.ts'
import { nameOnServer } from './artifacts.ts'
import type { Lease } from './lease.ts'

type Intent = Extract<RunEvent, { type: 'intent' }>

/** What a script does is beyond the policy's sight, and is taken for the worst. */
const isConsequential = ({ commits, action }: Intent): boolean => commits !== undefined || !definitionOf(action.type)

/** The worker's own paths mean nothing elsewhere, and no permission can outlast the job. */
function forOthers(event: RunEvent): RunEvent {
  const byName = (file: Download): Download => ({ ...file, path: nameOnServer(file.path) })
  if (event.type === 'download') return { ...event, download: byName(event.download) }
  if (event.type === 'kept')
    return { ...event, files: event.files.map(byName), replaces: event.replaces.map(nameOnServer) }
  if (event.type !== 'state' || event.state.phase !== 'needs_approval') return event
  const permits = event.state.permits?.filter((permit) => permit === 'run')
  return { ...event, state: { ...event.state, always: null, permits } }
}

/** Turns a run's journal into reports. The journal has passed the redactor, and so they have too. */
export class Reporter {
  readonly #lease: Lease
  readonly #events: readonly RunEvent[]
  /** Whether the API keeps the journal itself. */
  readonly #sendsEvents: boolean
  #read = 0
  /** As they were when they were sent. */
  readonly #sent: RunEvent[] = []
  #waits: Heartbeat['waits'] = null
  #lastReport: Promise<void> = Promise.resolve()

  constructor(lease: Lease, events: readonly RunEvent[], sendsEvents: boolean) {
    this.#lease = lease
    this.#events = events
    this.#sendsEvents = sendsEvents
  }

  /** Reports what is new, and resolves once the API has accepted all so far. */
  catchUp(): Promise<void> {
    for (const event of this.#events.slice(this.#read)) {
      this.#read++
      this.#lastReport = this.#reportOf(event) ?? this.#lastReport
      // The lease says so itself when it is lost.
      this.#lastReport.catch(() => {})
    }
    return this.#lastReport
  }

  heartbeat({ consequential }: Pick<Heartbeat, 'consequential'> = {}): Promise<void> {
    return this.#lease.report('heartbeat', { consequential, ...this.#news() })
  }

  finish(ending: Omit<Finish, 'runner_id'>): Promise<void> {
    void this.catchUp()
    return this.#lease.report('finish', { ...ending, ...this.#news() })
  }

  get sentEvents(): readonly RunEvent[] {
    return this.#sent
  }

  #reportOf(event: RunEvent): Promise<void> | undefined {
    if (event.type === 'intent') {
      const { step, action } = event
      return this.#lease.report('actions', {
        step,
        action,
        phase: 'intent',
        consequential: isConsequential(event),
        ...this.#news(),
      })
    }
    if (event.type === 'write' && event.write.outcome !== 'not_sent') return this.heartbeat({ consequential: true })
    if (event.type === 'answer') return this.#sendsEvents ? this.heartbeat() : undefined
    if (event.type === 'outcome') return this.#reportOutcome(event)
    if (event.type !== 'state' || event.state.phase === 'finished') return undefined
    const reason = reasonToWait(event.state)
    this.#waits = reason === null ? null : { reason, needs_person: event.state.phase.startsWith('needs_') }
    return this.#sendsEvents ? this.heartbeat() : undefined
  }

  #reportOutcome({ step, status, report, at }: Extract<RunEvent, { type: 'outcome' }>): Promise<void> | undefined {
    const intent = this.#events.findLast((event): event is Intent => event.type === 'intent' && event.step === step)
    const ok = status === 'done'
    const outcome = { step, phase: 'outcome', ok, error: ok ? undefined : report, consequential: false } as const
    return (
      intent &&
      this.#lease.report('actions', {
        ...outcome,
        action: intent.action,
        duration_ms: Math.max(0, at - intent.at),
        ...this.#news(),
      })
    )
  }

  #news(): Pick<Heartbeat, 'waits' | 'journal'> {
    if (!this.#sendsEvents) return {}
    const from = this.#sent.length
    const events = this.#events.slice(from, this.#read).map(forOthers)
    this.#sent.push(...events)
    return { waits: this.#waits, journal: events.length > 0 ? { from, events } : undefined }
  }
}
