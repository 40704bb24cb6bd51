/** Detects a sign-in page or an error page that is shown instead of the page that was asked for. */

import { textOf } from '../dom/names.ts'
import { signInFields } from '../secrets/sign-in.ts'
import { wall } from './walls.ts'

/** Some hosts serve every page of a working app with the status 404. An error page has little to say. */
const LONGEST_ERROR_PAGE = 3000
const SIGN_IN_ADDRESS = /(log|sign)[-_]?(in|on)\b|\b(sso|authenticate|sessions?\/new)\b/i

export type Obstacle = { kind: 'sign_in' } | { kind: 'error'; status: number | null }

function isSignInPage(status: number): boolean {
  const looksLikeSignIn = SIGN_IN_ADDRESS.test(location.href) || status === 401 || status === 403
  // Looking through shadow roots takes too long to be done on every page.
  if (!looksLikeSignIn && !document.querySelector('input[type=password]')) return false
  const { username, password } = signInFields()
  if (looksLikeSignIn) return password !== undefined || (username !== undefined && status < 400)
  return username !== undefined && wall() === 'sign_in'
}

export function obstacle(): Obstacle | null {
  if (location.protocol === 'chrome-error:') return { kind: 'error', status: null }
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  const status = arrival?.responseStatus ?? 0
  if (isSignInPage(status)) return { kind: 'sign_in' }
  const isError = status >= 500 || (status >= 400 && (document.body?.innerText.length ?? 0) < LONGEST_ERROR_PAGE)
  return isError ? { kind: 'error', status } : null
}

/** What an error page says. */
export function openingWords(): string {
  const main = document.querySelector('main') ?? document.body
  return main && location.protocol !== 'chrome-error:' ? textOf(main, 200).slice(0, 200) : ''
}
