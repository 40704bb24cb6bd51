/** What is done at a position: the step, and before it whatever gets the run signed in and onto the step's page. */

import { parseAction } from '#main/actions/parse'
import type { Turn } from '#main/browser/turn'
import { withoutFragment } from '#shared/text/address'
import { pageUseOf, signInOf } from '../steps/registry.ts'
import { SignInTask } from '../steps/sign-in/sign-in-task.ts'
import type { Cursor } from './cursor.ts'
import { reopening } from './pages.ts'
import type { Position } from './position.ts'
import type { NextMove, Stage, Task } from './task.ts'

export interface Job {
  purpose: 'step' | 'open' | 'sign_in'
  tasks: Task[]
  /** The step that it does. A routine may have none for signing in. */
  source: Position | undefined
}

/** How a run gets back to its safe point: in a new browser, by loading the page again, or from the sign-in page that it is on. */
export type WayBack = { by: 'resume' | 'reload' } | { by: 'sign_in'; source: Position | undefined }

interface Whereabouts {
  /** Of the page that the run is on, and of the one on which it began. */
  url: string
  startUrl: string | undefined
  signInStage: (source: Position | undefined) => Stage
}

function opening(next: (turn: Turn) => NextMove): Job {
  return { purpose: 'open', tasks: [{ next, needsNoObservation: true, isStillToDo: () => true }], source: undefined }
}

/** Only if the run is elsewhere by then. */
function visiting(url: string | undefined): Job[] {
  if (url === undefined) return []
  const isThere = ({ tab }: Turn): boolean => withoutFragment(tab.url) === withoutFragment(url)
  return [opening((turn) => (isThere(turn) ? [] : { parsed: parseAction({ type: 'navigate', url }) }))]
}

/** Afresh, so that the page shows whether the run is still signed in. */
function reloading(url: string | undefined): Job[] {
  return url === undefined ? [] : [opening(() => ({ parsed: reopening(url) }))]
}

/** The jobs before a step that uses the page. A run that has had to go back may have lost its sign-in. */
export function detoursTo(
  { step }: Position,
  cursor: Cursor,
  way: WayBack | undefined,
  { url, startUrl, signInStage }: Whereabouts,
): Job[] {
  const { startsAt, safePoint } = cursor
  const direct = pageUseOf(step) === 'replaced' ? [] : visiting(startsAt)
  if (!way) return direct

  const page = startsAt ?? (safePoint ? safePoint.url : startUrl)
  function signingIn(source: Position | undefined, landsOn?: string): Job {
    const how = { credential: null, steps: [], ...(source && signInOf(source.step)), landsOn }
    return { purpose: 'sign_in', tasks: [new SignInTask(how, signInStage(source))], source }
  }
  if (way.by === 'sign_in') return way.source?.step === step ? direct : [signingIn(way.source), ...reloading(page)]
  const needsSignIn = !signInOf(step) && (way.by === 'reload' || cursor.hasSignedIn)
  const signIn = needsSignIn ? [signingIn(cursor.signInFor(page ?? url), page), ...visiting(page)] : direct
  return way.by === 'reload' ? [...reloading(page), ...signIn] : signIn
}
