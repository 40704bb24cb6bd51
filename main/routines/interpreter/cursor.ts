import { isSamePlace, keyOfPlace, type Place } from '#shared/model/places'
import type { Step } from '#shared/model/steps'
import { originOf } from '#shared/text/address'
import type { Deferred } from '../filing/deferred.ts'
import { definitionOfStep, pageUseOf, signInOf } from '../steps/registry.ts'
import { walk } from './interpreter.ts'
import type { Exit, Frame, Position, Walk } from './position.ts'
import type { Progress } from './progress.ts'
import { safePointOf } from './safe-point.ts'

/** Where a run is in its routine. Resuming, signing in again and Try again each make a new one from the journal. */
export class Cursor {
  /** Undefined once the routine has ended. */
  position: Position | undefined
  /** Why it has ended before its last step. */
  exit: Exit | undefined
  /** The last position whose step may say whether the run has had its effect. */
  lastTelling: Position | undefined
  /** The page that the next step to use one begins on, if that is not the one that the step before has left. */
  startsAt: string | undefined
  /** The run had got somewhere for good, and was on this page then. */
  readonly safePoint: { url: string | undefined } | undefined
  readonly deferred: Deferred
  readonly #walk: Walk
  readonly #steps = new Map<string, Step>()
  readonly #signIns: Position[] = []

  /**
   * A run that has lost its page has lost what it had typed there. So it begins after the last step that brought a new page
   * or stored all that was typed.
   */
  constructor(start: () => Frame, progress: Progress) {
    const walkFromStart = (frame = start()): Walk => walk(frame.procedure.steps, frame, progress)
    for (const { place, step } of walkFromStart()) this.#steps.set(keyOfPlace(place), step)
    const safePoint = (this.safePoint = safePointOf(this.#steps, progress))
    const frame = start()
    this.deferred = frame.deferred
    this.#walk = walkFromStart(frame)
    this.#step()
    if (!safePoint) return
    while (this.position && !isSamePlace(this.position.place, safePoint.place)) this.advance()
    if (safePoint.isDone) this.advance()
  }

  /** The step at the position has been done or skipped. */
  advance(): void {
    const { position } = this
    if (!position) return
    if (signInOf(position.step)) this.#signIns.push(position)
    if (definitionOfStep(position.step).isTelling?.(position.step) !== undefined) this.lastTelling = position
    if (pageUseOf(position.step) !== 'unused') this.startsAt = undefined
    this.#step()
  }

  /** Undefined for a place that the run has not come to. */
  stepAt(place: Place | undefined): Step | undefined {
    return place && this.#steps.get(keyOfPlace(place))
  }

  get hasSignedIn(): boolean {
    return this.#signIns.length > 0
  }

  /** The last sign-in step that the run has passed in the routine that it is in, or else in another on this page's site. */
  signInFor(page: string): Position | undefined {
    return (
      this.#signIns.findLast(({ frame }) => frame.procedure === this.position?.frame.procedure) ??
      this.#signIns.findLast(({ frame }) => originOf(frame.procedure.url) === originOf(page))
    )
  }

  #step(): void {
    const next = this.#walk.next()
    this.position = next.done ? undefined : next.value
    if (next.done) this.exit = next.value
    else {
      this.#steps.set(keyOfPlace(next.value.place), next.value.step)
      this.startsAt = next.value.startsAt ?? this.startsAt
    }
  }
}
