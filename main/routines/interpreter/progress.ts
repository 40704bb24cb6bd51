import { keyOfPlace, type Place } from '#shared/model/places'
import type { RunEvent, RunHappening } from '#shared/model/runs/events'
import { type Write, WriteAnswer } from '#shared/model/runs/writes'

type EventOf<Type> = Extract<RunHappening, { type: Type }>
type Finding = Exclude<Extract<RunHappening, Place>, EventOf<'reached' | 'log'>>

/**
 * What a step has read or decided at one place, by the type of its event. `isPassed`: the operator skipped it.
 * `isGivenUp`: they did so because it could not be done.
 */
export type Findings = { [Event in Finding as Event['type']]?: Event } & { isPassed?: true; isGivenUp?: true }

export type PlacedWrite = Write & { place?: Place }

/** An action, with what came of it. */
export interface Attempt {
  type: 'attempt'
  intent: EventOf<'intent'>
  outcome?: EventOf<'outcome'>
  writes: PlacedWrite[]
}

/** What bears on the page that a run is on. */
export type Milestone = Attempt | EventOf<'handed_back' | 'reached'>

export interface Journal {
  events: RunEvent[]
  append(happening: RunHappening): void
}

/** These choose the steps that follow, or what is in a file, by the values that came before. */
const DECISIONS: Finding['type'][] = ['branch', 'rows', 'called', 'filed']

/** The one fold of a run's journal. All that the interpreter knows of the past, it knows from here. */
export class Progress {
  readonly #journal: Journal
  #folded = 0
  readonly #findings = new Map<string, Findings>()
  /** Those since the last decision, which a step that is taken again may still replace. */
  readonly #replaceable = new Set<Finding>()
  readonly #milestones: Milestone[] = []
  readonly #attempts = new Map<number, Attempt>()
  readonly #writes: PlacedWrite[] = []
  readonly #writesAt = new Map<string, PlacedWrite[]>()

  constructor(journal: Journal) {
    this.#journal = journal
  }

  /** The journal hides an account's username. Until the run is interrupted, it is still known here. */
  note(happening: RunHappening): void {
    this.#catchUp()
    this.#journal.append(happening)
    this.#folded = this.#journal.events.length
    this.#fold(happening)
  }

  at(place: Place): Findings {
    return this.#catchUp().#findings.get(keyOfPlace(place)) ?? {}
  }

  get events(): readonly RunEvent[] {
    return this.#journal.events
  }

  get allFindings(): Findings[] {
    return [...this.#catchUp().#findings.values()]
  }

  /** Oldest first. */
  get milestones(): readonly Milestone[] {
    return this.#catchUp().#milestones
  }

  get lastAttempt(): Attempt | undefined {
    return this.milestones.findLast((each) => each.type === 'attempt')
  }

  get writes(): readonly PlacedWrite[] {
    return this.#catchUp().#writes
  }

  writesAt(place: Place): readonly PlacedWrite[] {
    return this.#catchUp().#writesAt.get(keyOfPlace(place)) ?? []
  }

  #catchUp(): this {
    const { events } = this.#journal
    for (const event of events.slice(this.#folded)) this.#fold(event)
    this.#folded = events.length
    return this
  }

  #fold(event: RunHappening): void {
    if (event.type === 'intent') {
      const attempt: Attempt = { type: 'attempt', intent: event, writes: [] }
      this.#attempts.set(event.step, attempt)
      this.#milestones.push(attempt)
    } else if (event.type === 'outcome') {
      const attempt = this.#attempts.get(event.step)
      if (attempt) attempt.outcome = event
    } else if (event.type === 'write') {
      const write = { ...event.write, place: event.place }
      this.#writes.push(write)
      this.#attempts.get(write.step)?.writes.push(write)
      const key = event.place && keyOfPlace(event.place)
      if (key) this.#writesAt.set(key, [...(this.#writesAt.get(key) ?? []), write])
    } else if (event.type === 'answer') {
      const write = this.#writes.findLast(({ id }) => id === event.id)
      if (write) Object.assign(write, { reason: undefined }, WriteAnswer.parse(event))
    } else if (event.type === 'handed_back') {
      this.#milestones.push(event)
    } else if (event.type === 'reached') {
      if (!event.isPassed) return
      this.#milestones.push(event)
      Object.assign(this.#findingsAt(event), { isPassed: true, isGivenUp: event.isGivenUp })
    } else if ('stepId' in event && event.type !== 'log') {
      this.#keep(event)
    }
  }

  /** A decision holds for the rest of the run, and so do the values that it may have rested on. */
  #keep(finding: Finding): void {
    const findings = this.#findingsAt(finding)
    const earlier = findings[finding.type]
    if (earlier && !this.#replaceable.has(earlier)) return
    Object.assign(findings, { [finding.type]: finding })
    if (DECISIONS.includes(finding.type)) this.#replaceable.clear()
    else this.#replaceable.add(finding)
  }

  #findingsAt(place: Place): Findings {
    const key = keyOfPlace(place)
    const findings = this.#findings.get(key) ?? {}
    this.#findings.set(key, findings)
    return findings
  }
}
