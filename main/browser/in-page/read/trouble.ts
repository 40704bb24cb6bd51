/** The signs that a list has not ended, but failed. */

import { messages } from '../observe/messages.ts'
import { actionBeganAt } from '../observe/quiet.ts'

/** The latest request to each path of this site. */
const requests = new Map<string, PerformanceResourceTiming>()
let observer: PerformanceObserver | undefined

function note(entries: PerformanceEntryList): void {
  const siteOf = ({ hostname }: URL | Location): string => hostname.split('.').slice(-2).join('.')
  for (const entry of entries as PerformanceResourceTiming[]) {
    const url = /^(fetch|xmlhttprequest)$/.test(entry.initiatorType) && new URL(entry.name)
    if (url && siteOf(url) === siteOf(location)) requests.set(url.pathname, entry)
  }
}

export function watchRequests(): void {
  if (observer) return
  observer = new PerformanceObserver((entries) => note(entries.getEntries()))
  observer.observe({ type: 'resource', buffered: true })
}

export interface Trouble {
  /** The statuses of the requests that failed, with 0 for one that got no answer and 302 for one that was sent elsewhere. */
  statuses: number[]
  errors: string[]
}

/** Since the last action began, or since the page did. */
export function trouble(since: 'action' | 'load'): Trouble {
  watchRequests()
  note(observer?.takeRecords() ?? [])
  const statuses = [...requests.values()]
    .filter(({ startTime }) => since === 'load' || startTime >= actionBeganAt())
    .map(({ redirectStart, responseStatus }) => (redirectStart > 0 && since === 'action' ? 302 : responseStatus))
  return {
    statuses: statuses.filter((status) => status === 0 || status === 302 || status >= 400),
    errors: messages().flatMap(({ tone, text }) => (tone === 'error' ? text : [])),
  }
}
