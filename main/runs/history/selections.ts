/** The parts of a long history that a screen asks for. Every list here is newest first. */

import type { RunDigest } from '#main/base/store/filed-run'
import { type FoundRun, type FoundRuns, PAGE_SIZE, type RunSearch } from '#shared/model/history'
import { addUsage, type Download, isOver, NO_USAGE, type RunFacts, type RunSummary } from '#shared/model/runs'
import type { RunEvent } from '#shared/model/runs/events'
import { verdictOf } from '#shared/model/runs/run-facts'
import { folded, stemsOf } from './search-text.ts'

const MOST_DOWNLOADS_SHOWN = 3

/** A job that was interrupted waits for a person's word. */
const isOpen = ({ status, isRemote }: RunSummary): boolean =>
  !isOver(status) || (isRemote === true && status === 'interrupted')

/** A follow-up that has ended does not relabel the first goal. One that was interrupted can still be resumed. */
export function withFacts(run: RunSummary, facts: RunFacts | undefined): RunSummary {
  const first = isOver(run.status) && run.status !== 'interrupted' ? facts?.goals?.[0] : undefined
  return { ...run, ...facts, status: first?.status ?? run.status }
}

/** All that are open, and the newest others. Of a routine's batch runs, only the newest of each outcome counts. */
export function openAndNewest(runs: RunSummary[], newest: number): RunSummary[] {
  const taken = new Set<string>()
  return runs.filter((run) => {
    if (isOpen(run)) return true
    if (taken.size >= newest) return false
    const kind =
      run.startedBy === 'batch' ? `${run.routineId} ${verdictOf(run)} ${Boolean(run.accepted ?? run.unknown)}` : run.id
    return !taken.has(kind) && taken.add(kind)
  })
}

export interface Searched {
  digest(id: string): RunDigest | undefined
  /** Folded. Empty where the digest holds all of it. */
  fullText(id: string): string
}

export function searchRuns(runs: RunSummary[], history: Searched, search: RunSearch): FoundRuns {
  const { statuses, verdict, since = -Infinity, before = Infinity, routineId, hasDownloads } = search
  const words = stemsOf(search.words)

  function matches(run: RunSummary): boolean {
    const at = Date.parse(run.createdAt)
    if (at < since || at >= before || statuses?.includes(run.status) === false) return false
    if (verdict && verdictOf(run) !== verdict) return false
    if (routineId && run.routineId !== routineId) return false
    const { outcome, error, values, downloads = [] } = history.digest(run.id) ?? {}
    if (hasDownloads && downloads.length === 0) return false
    if (words.length === 0) return true
    const text = folded(
      [run.goal, run.url, run.client, outcome, error, values, ...downloads.map(({ name }) => name)].join(' '),
    )
    const rest = history.fullText(run.id)
    return words.every((word) => text.includes(word) || rest.includes(word))
  }

  function shown(run: RunSummary): FoundRun {
    const { outcome = null, error, values, downloads = [] } = history.digest(run.id) ?? {}
    const hits = ({ name }: Download): number => words.filter((word) => folded(name).includes(word)).length
    const first = [...downloads].sort((a, b) => hits(b) - hits(a)).slice(0, MOST_DOWNLOADS_SHOWN)
    return { ...run, outcome, error, values, downloads: first, downloadCount: downloads.length }
  }

  const found = runs.filter(matches)
  const from = Math.min(search.from, Math.max(0, Math.ceil(found.length / PAGE_SIZE) - 1) * PAGE_SIZE)
  return { total: found.length, from, runs: found.slice(from, from + PAGE_SIZE).map(shown) }
}

/** Leaves out the intents and outcomes of all but the last steps. The rest stays, so totals come out the same. */
export function withLastSteps(events: RunEvent[], count: number): RunEvent[] {
  const lastLeftOut = (events.findLast((event) => event.type === 'intent')?.step ?? 0) - count
  if (lastLeftOut <= 0) return events
  const usages = events.filter((event) => event.type === 'usage')
  const usage = usages.reduce((total, event) => addUsage(total, event.usage), NO_USAGE)
  return events.flatMap((event): RunEvent[] => {
    if (event.type === 'usage') return event === usages.at(-1) ? [{ ...event, usage }] : []
    return (event.type === 'intent' || event.type === 'outcome') && event.step <= lastLeftOut ? [] : [event]
  })
}
