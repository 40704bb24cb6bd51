import type { Quiet } from './in-page/observe/quiet.ts'
import type { Turn } from './turn.ts'

/** How long an action's navigations and downloads may take in all. */
const NAVIGATION_MS = 15_000
/** How long a document may go on working. Its own limits on timers and requests lie within this. */
const DOCUMENT_MS = 8500
/** How long code and frames may go on arriving. After that they are advertising, not a result. */
const ARRIVALS_MS = 3000

/** A page that answers each write with another, for longer than this, is polling. */
const MOST_ROUNDS_OF_WRITES = 25

export type Settled = Pick<Quiet, 'requested' | 'unfinished'>

/** Waits for the navigations, popups, downloads, requests, writes, timers and rendering that an action caused. */
export async function settle(turn: Turn): Promise<Settled> {
  const { downloads, clock } = turn.workspace
  const start = clock.now()
  const left = (limitMs: number, since = start): number => limitMs - (clock.now() - since)
  const until = (isDone: () => boolean, timeoutMs: number): Promise<boolean> =>
    turn.until(() => isDone() || turn.tab.prompts.isBlocking || turn.tab.hasCrashed, timeoutMs)
  const hasArrived = (): boolean => {
    const { traffic, document, page } = turn.tab
    return traffic.destination === undefined && !traffic.isExpecting && document !== undefined && !page.isClosed()
  }

  const settled: Settled = { requested: false, unfinished: false }
  let { document } = turn.tab
  let documentSince = start
  let rounds = 0
  for (;;) {
    if (!(await until(hasArrived, left(NAVIGATION_MS)))) return { ...settled, unfinished: true }
    const { tab } = turn
    if (tab.prompts.isBlocking || tab.hasCrashed) return settled
    if (tab.document !== document) {
      ;({ document } = tab)
      documentSince = clock.now()
      settled.requested = true
    }

    const before = { resources: tab.traffic.arrivals, documents: tab.documents.arrivals }
    const stops = clock.isStopped ? -1 : clock.stops
    const reports = await Promise.all(
      tab.documents.all
        .filter((each) => each.isWatched || each === document)
        .map((each) =>
          turn
            .wait(
              each.call('untilQuiet', turn.isHurried),
              left(each === document ? DOCUMENT_MS : ARRIVALS_MS, documentSince),
            )
            .catch(() => {
              // If a document has gone or cannot answer, the next observation reports that.
              turn.signal.throwIfAborted()
              return null
            }),
        ),
    )
    settled.requested ||= reports.some((report) => report?.requested)
    settled.unfinished = reports.some((report) => report?.unfinished)

    await turn.untilAnswered()
    if (clock.stops !== stops && rounds++ < MOST_ROUNDS_OF_WRITES) {
      documentSince = clock.now()
      settled.requested = true
      continue
    }

    const hasLeft = (): boolean => turn.tab.document !== document || !hasArrived()
    const isClosing = reports.some((report) => report?.closing)
    const isStill = (): boolean => !(isClosing || tab.traffic.isBusy || tab.documents.isAwaiting)
    await until(() => hasLeft() || isStill(), left(ARRIVALS_MS, documentSince))
    const heeded = Math.max(before.resources, reports.every((each) => each?.hasLoaded) ? tab.traffic.arrivalsAtLoad : 0)
    const hasNews = tab.traffic.arrivals > heeded || tab.documents.arrivals !== before.documents
    const mayGoOn = hasLeft() ? left(NAVIGATION_MS) > 0 : hasNews && left(ARRIVALS_MS, documentSince) > 0
    if (!mayGoOn) break
  }
  await until(() => !downloads.isBusy, left(ARRIVALS_MS, clock.now()))
  return settled
}
