/** Why a step could not be done, and how a replay says so. */

import type { ActionError } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import { WriteFailure } from '#main/writes/failure'
import { sentenceOf } from '#shared/model/steps'
import { pageUseOf, signInOf } from '../steps/registry.ts'
import type { Job } from './jobs.ts'
import { assertRightPage, OnErrorPage, SignedOut } from './pages.ts'
import { calledRoutineOf, type Position } from './position.ts'
import { Lost } from './task.ts'

export interface Trouble {
  /** The page, if that is a sign-in page or an error page, and otherwise the step's own error. */
  cause: Lost | ActionError
  /** Neither the page nor the site's answer accounts for it. */
  isUnexplained: boolean
  isSignedOut: boolean
  /** It came while signing in. */
  signsIn: boolean
  /** What was being done, as the start of a reason. */
  lead: string
}

export async function troubleOf(
  turn: Turn,
  error: Lost | ActionError,
  job: Job | undefined,
  position: Position,
): Promise<Trouble> {
  const { step, frame } = job?.source ?? position
  const signsIn = job?.purpose === 'sign_in' || signInOf(step) !== undefined
  const isExplained =
    error instanceof WriteFailure ||
    error instanceof SignedOut ||
    error instanceof OnErrorPage ||
    signsIn ||
    pageUseOf(step) === 'unused'
  const cause = isExplained
    ? error
    : await assertRightPage(turn).then(
        () => error,
        (page: unknown) => (page instanceof Lost ? page : error),
      )
  turn.signal.throwIfAborted()
  const what = job?.purpose === 'sign_in' && !job.source ? 'Sign in' : frame.scope.describe(sentenceOf(step), '(empty)')
  const callee = calledRoutineOf(frame)
  return {
    cause,
    isUnexplained: !isExplained && cause === error,
    isSignedOut: cause instanceof SignedOut || (cause instanceof WriteFailure && cause.fate === 'signed_out'),
    signsIn,
    lead: callee ? `In "${callee.name}": ${what}` : what,
  }
}
