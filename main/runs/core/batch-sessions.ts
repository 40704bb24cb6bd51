import type { Lease } from '#main/browser/launch/pool'
import { stepsOfRun } from '#main/routines/calls'
import { signInOf } from '#main/routines/steps/registry'
import { namesIn } from '#main/routines/templates'
import type { LinkedProcedure } from '#shared/model/routines'
import { findNamed } from '#shared/text/names'
import type { PassedSignIn, RunLogin } from '../sign-in/run-login.ts'

/** Whether it signs in at most once, before anything else, and as the same user whatever its inputs are. */
function signsInAlike(procedure: LinkedProcedure): boolean {
  const { url, parameters, steps } = procedure
  const signIns = stepsOfRun(procedure).filter(signInOf)
  const names = namesIn(JSON.stringify([url, signIns]))
  return (
    signIns.every((step) => step === steps[0]) &&
    !parameters.some(({ secret }) => secret) &&
    !names.some((name) => findNamed(parameters, name))
  )
}

/**
 * What the rows of a running batch pass on to each other, in memory only: their tabs, which are wiped between rows, and
 * the sign-in.
 */
export class BatchSessions {
  readonly rowsAtOnce: number
  /** Whether any row has. */
  hasSucceeded = false
  #signIn: PassedSignIn | undefined
  #passesSignIn = true
  #isClosed = false
  readonly #idle: Lease[] = []

  constructor(rowsAtOnce: number) {
    this.rowsAtOnce = rowsAtOnce
  }

  get signIn(): PassedSignIn | undefined {
    return this.#signIn
  }

  takeLease(): Lease | undefined {
    return this.#idle.pop()
  }

  keepLease(lease: Lease): void {
    if (this.#isClosed) void lease.release()
    else this.#idle.push(lease)
  }

  /** Takes the sign-in of a row that has succeeded. Returns whether the next row is the same user, and so may have its tab. */
  inheritFrom(login: RunLogin, procedure: LinkedProcedure): boolean {
    this.hasSucceeded = true
    // A routine may have a step that only a fresh sign-in needs, such as closing a greeting.
    if (login.hasDroppedPassed) this.#passesSignIn = false
    const isAlike = signsInAlike(procedure)
    this.#signIn = this.#passesSignIn && isAlike ? login.toPassOn() : undefined
    return login.isAnonymous || this.#signIn !== undefined || (isAlike && login.keepsItself)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all(this.#idle.splice(0).map((lease) => lease.release()))
  }
}
