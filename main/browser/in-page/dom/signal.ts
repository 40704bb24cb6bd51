import type { PageSignal } from '../../tabs/page-signal.ts'

/** A DevTools binding, which exists in our isolated world alone. */
declare const wheelhouseSignal: ((payload: string) => void) | undefined

/** False when no engine listens. */
export function signal(message: PageSignal): boolean {
  if (typeof wheelhouseSignal !== 'function') return false
  wheelhouseSignal(JSON.stringify(message))
  return true
}
