import { isConfirmation, isRepeat, isSameAddress } from '#main/writes/likeness'
import { isSamePlace, type Place } from '#shared/model/places'
import { failed, type Finished } from '#shared/model/runs/endings'
import { type RunHappening, writesOf } from '#shared/model/runs/events'
import {
  isSameKind,
  mayHaveGoneThrough,
  type Write,
  type WriteAnswer,
  type WriteRequest,
} from '#shared/model/runs/writes'
import type { Journal } from '../core/journal.ts'

type Placed = Write & { place?: Place }

/** A run's writes in its journal, and what follows from them: a repeat, a doubt, and whether the run may be Done. */
export class WriteRecord {
  readonly #journal: Journal
  readonly #earlier: Write[]
  readonly #events: RunHappening[]
  #all: Placed[]
  /** Those that are on their way, and so not yet in doubt. */
  readonly #unanswered = new Set<number>()
  /** Up to this id, the writes are from before an interruption. */
  #lastBeforeBreak: number

  /** `earlier` are those of the runs that this one repeats. */
  constructor(journal: Journal, earlier: Write[] = []) {
    this.#journal = journal
    this.#earlier = earlier.filter(mayHaveGoneThrough)
    this.#events = journal.events.filter(({ type }) => type === 'write' || type === 'answer')
    this.#all = writesOf(this.#events)
    this.#lastBeforeBreak = this.#all.length
  }

  get all(): readonly Placed[] {
    return this.#all
  }

  /** With no answer, it is about to leave. */
  add(request: WriteRequest, place: Place | undefined, answer?: WriteAnswer): number {
    const id = this.#all.length + 1
    const confirms = answer ? undefined : this.confirmedBy(request)?.id
    if (!answer) this.#unanswered.add(id)
    this.#append({
      type: 'write',
      write: { ...request, id, confirms, ...(answer ?? { outcome: 'unknown', status: null }) },
      place,
    })
    return id
  }

  answer(id: number, answer: WriteAnswer): void {
    this.#unanswered.delete(id)
    this.#append({ type: 'answer', id, ...answer })
    // A journal that breaks says so itself.
    this.#journal.sync().catch(() => {})
  }

  /** Whoever goes on from here may not know how far the run had got. */
  noteBreak(): void {
    this.#lastBeforeBreak = this.#all.length
  }

  /** The write just before it, if this one only confirms that. */
  confirmedBy(request: WriteRequest): Write | undefined {
    const last = this.#all.at(-1)
    return last && last.step < request.step && last.confirms === undefined && isConfirmation(last, request)
      ? last
      : undefined
  }

  /**
   * Those that this would do again, and nobody may have meant it to. That is asked in every mode, since what was approved
   * in advance was doing it once. `stepPlace` is that of a routine's step, which makes each of its writes once.
   */
  repeatedBy(request: WriteRequest, stepPlace: Place | undefined): Write[] {
    const isUnmeant = (write: Placed): boolean => {
      if (!isSameKind(write.kind, request.kind) || this.#unanswered.has(write.id)) return false
      if (write.outcome === 'unknown') return true
      if (stepPlace) return write.step < request.step && isSamePlace(write.place, stepPlace)
      return (write.id <= this.#lastBeforeBreak || write.isOperatorsWord === true) && isRepeat(write, request)
    }
    const own = this.#all.filter((write) => mayHaveGoneThrough(write) && isUnmeant(write))
    return [...this.#earlier.filter((write) => isRepeat(write, request)), ...own].map(withoutPlace)
  }

  /** Those of which nobody knows whether they went through. Where nobody is at hand, only a break raises the question. */
  inDoubt({ isAttended }: { isAttended: boolean }): Write[] {
    return this.#all
      .filter(
        ({ id, outcome }) =>
          outcome === 'unknown' && !this.#unanswered.has(id) && (isAttended || id <= this.#lastBeforeBreak),
      )
      .map(withoutPlace)
  }

  /** The refused ones that the person may have mended by hand since, out of the run's sight. */
  perhapsMended(): Write[] {
    const { events } = this.#journal
    const handedBack = events.findLastIndex(({ type }) => type === 'handed_back')
    const before = new Set(writesOf(events.slice(0, Math.max(0, handedBack))).map(({ id }) => id))
    return this.#outstanding()
      .filter(({ id, isOperatorsWord }) => before.has(id) && !isOperatorsWord)
      .map(withoutPlace)
  }

  settle(writes: Write[], happened: boolean): void {
    const reason = happened ? undefined : 'You said that it did not go through.'
    for (const { id, status } of writes)
      this.answer(id, { outcome: happened ? 'accepted' : 'refused', status, reason, isOperatorsWord: true })
  }

  /**
   * A run with a refused or unknown write is never Done. An agent that has found another way since may end unconfirmed,
   * which no routine or program could mean to.
   */
  qualify(ending: Finished, { hasAgent }: { hasAgent: boolean }): Finished {
    const outstanding = ending.status === 'succeeded' ? this.#outstanding() : []
    const worst = outstanding.find(({ outcome }) => outcome === 'unknown') ?? outstanding.at(-1)
    if (!worst) return ending
    const hasGoneOn = this.#all.some(({ id, outcome }) => id > worst.id && outcome === 'accepted')
    if (hasAgent && hasGoneOn && worst.outcome === 'refused') return { ...ending, verified: false }
    const reason = worst.reason ?? 'The site had not answered, so this may have gone through.'
    return { ...failed(`${worst.sentence}: ${reason}`), result: ending.result }
  }

  /** Of the present goal: those that are unknown, and those that were refused and not sent again with success. */
  #outstanding(): Placed[] {
    const { events } = this.#journal
    const first = events
      .slice(events.findLastIndex(({ type }) => type === 'follow_up') + 1)
      .find((event) => event.type === 'write')
    const ofGoal = first ? this.#all.filter(({ id }) => id >= first.write.id) : []
    const mends = (refused: Placed, later: Placed): boolean =>
      later.id > refused.id &&
      later.outcome === 'accepted' &&
      isSamePlace(later.place, refused.place) &&
      (later.step > refused.step ? isSameAddress(later, refused) : isRepeat(refused, later))
    return ofGoal.filter(
      (write) =>
        write.outcome === 'unknown' || (write.outcome === 'refused' && !ofGoal.some((later) => mends(write, later))),
    )
  }

  #append(happening: RunHappening): void {
    this.#journal.append(happening)
    this.#events.push(happening)
    this.#all = writesOf(this.#events)
  }
}

function withoutPlace({ place: _place, ...write }: Placed): Write {
  return write
}
