import type { RunState } from '#shared/model/runs'
import { changesOf } from '#shared/model/runs/events'
import { changesInWords, factsOfChanges } from '#shared/model/runs/run-facts'
import { amount } from '#shared/text/format'
import { reasonToWait } from './attention.ts'
import type { Journal } from './journal.ts'

/** A timer stops while the machine sleeps, so the clock is read this often instead. */
const CHECK_EVERY_MS = 500

/** Ends a run that has waited for too long. Nothing is counted while the person drives. */
export class WaitLimit {
  readonly #minutes: number | undefined
  readonly #journal: Journal
  readonly #end: (error: string) => void
  #state: RunState | undefined
  #timer: NodeJS.Timeout | undefined

  constructor(minutes: number | undefined, journal: Journal, end: (error: string) => void) {
    this.#minutes = minutes
    this.#journal = journal
    this.#end = end
  }

  /** Call it with each state of the run. */
  follow(state: RunState): void {
    const minutes = this.#minutes
    if (state === this.#state) return
    this.#state = state
    clearInterval(this.#timer)
    if (minutes === undefined || state.phase === 'takeover' || reasonToWait(state) === null) return
    const deadline = Date.now() + minutes * 60_000
    this.#timer = setInterval(() => {
      if (Date.now() >= deadline) this.#end(this.#explain(state, minutes))
    }, CHECK_EVERY_MS).unref()
  }

  #explain(state: RunState, minutes: number): string {
    const changes = changesInWords(factsOfChanges(changesOf(this.#journal.events)))
    const question =
      state.phase === 'needs_approval'
        ? `This was not approved, and not ${state.writes ? 'sent' : 'done'}: ${state.sentence}`
        : `It was waiting at this: ${reasonToWait(state)}`
    const done = changes ? `Before that, ${changes}.` : 'It had changed nothing.'
    return `Nobody answered within ${amount(minutes, 'minute')}. ${done} ${question}`
  }
}
