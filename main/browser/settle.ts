import type { Quiet } from './in-page/quiet.ts'
import type { Turn } from './turn.ts'

/** How long an action's navigations and downloads may take in all. */
const NAVIGATION_MS = 15_000
/** How long a document may go on working. Its own limits on timers and requests lie within this. */
const DOCUMENT_MS = 8500
/** How long code and frames may go on arriving. After that they are advertising, not a result. */
const ARRIVALS_MS = 3000

export type Settled = Omit<Quiet, 'closing'>

/** Waits for the navigations, popups, downloads, requests, timers and rendering that an action caused. */
export async function settle(turn: Turn): Promise<Settled> {
  const { downloads } = turn.workspace
  const start = performance.now()
  const left = (limitMs: number, since = start): number => limitMs - (performance.now() - since)
  const until = (isDone: () => boolean, timeoutMs: number): Promise<boolean> =>
    turn.until(() => isDone() || turn.tab.prompts.isBlocking || turn.tab.hasCrashed, timeoutMs)
  const hasArrived = (): boolean => {
    const { traffic, document, page } = turn.tab
    return traffic.destination === undefined && !traffic.isExpecting && document !== undefined && !page.isClosed()
  }
  const arrivals = (): number => turn.tab.traffic.arrivals + turn.tab.documents.arrivals

  const settled: Settled = { requested: false, unfinished: false }
  let { document } = turn.tab
  let documentSince = start
  for (;;) {
    if (!(await until(hasArrived, left(NAVIGATION_MS)))) return { ...settled, unfinished: true }
    const { tab } = turn
    if (tab.prompts.isBlocking || tab.hasCrashed) return settled
    if (tab.document !== document) {
      ;({ document } = tab)
      documentSince = performance.now()
      settled.requested = true
    }

    const before = arrivals()
    const reports = await Promise.all(
      tab.documents.all
        .filter((each) => each.isWatched || each === document)
        .map((each) =>
          turn
            .wait(each.call('untilQuiet'), left(each === document ? DOCUMENT_MS : ARRIVALS_MS, documentSince))
            .catch(() => {
              // A document that has gone or cannot answer is for the observation to report.
              turn.signal.throwIfAborted()
              return null
            }),
        ),
    )
    settled.requested ||= reports.some((report) => report?.requested)
    settled.unfinished = reports.some((report) => report?.unfinished)

    const hasLeft = (): boolean => turn.tab.document !== document || !hasArrived()
    const isClosing = reports.some((report) => report?.closing)
    const isStill = (): boolean => !(isClosing || tab.traffic.isBusy || tab.documents.isAttaching)
    await until(() => hasLeft() || isStill(), left(ARRIVALS_MS, documentSince))
    const mayGoOn = hasLeft() ? left(NAVIGATION_MS) > 0 : arrivals() !== before && left(ARRIVALS_MS, documentSince) > 0
    if (!mayGoOn) break
  }
  await until(() => !downloads.isBusy, left(ARRIVALS_MS, performance.now()))
  return settled
}
