import type { PageSignal } from '../page-signal.ts'

/** A DevTools binding, which exists in our isolated world alone. */
declare const wheelhouseSignal: ((payload: string) => void) | undefined

export function signal(message: PageSignal): void {
  if (typeof wheelhouseSignal === 'function') wheelhouseSignal(JSON.stringify(message))
}
