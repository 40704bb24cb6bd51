import { CircleAlert, History, SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStream } from '#renderer/engine/use-stream.ts'
import { nameOfDay } from '#renderer/features/history/days.ts'
import { FilterBar } from '#renderer/features/history/filter-bar.tsx'
import { NO_FILTERS, searchOf, setFilters, useFilters } from '#renderer/features/history/filters.ts'
import { FoundRunRow } from '#renderer/features/history/found-run.tsx'
import styles from '#renderer/features/history/history.module.css'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Pager } from '#renderer/ui/controls/pager.tsx'
import { formatAmount } from '#renderer/ui/format.ts'
import { useNow } from '#renderer/ui/hooks/use-now.ts'
import { NoItems } from '#renderer/ui/layout/item-list.tsx'
import { Page } from '#renderer/ui/layout/page.tsx'
import type { FoundRun } from '#shared/model/history'

function Days({ runs, now }: { runs: FoundRun[]; now: number }): ReactNode {
  const dayOf = ({ createdAt }: FoundRun): string => nameOfDay(Date.parse(createdAt), now)
  return [...new Set(runs.map(dayOf))].map((day) => (
    <section key={day} className={styles.runs} aria-label={day}>
      <h2>{day}</h2>
      <ul>{runs.map((run) => dayOf(run) === day && <FoundRunRow key={run.id} run={run} />)}</ul>
    </section>
  ))
}

/** A file's name is remembered more often than its day. */
function NoMatch({ words }: { words: string }): ReactNode {
  const hasWords = words.trim() !== ''
  const elsewhere = useStream('history.search', hasWords ? { words } : null).data?.total
  return (
    <NoItems icon={SearchX} title="No run matches">
      {hasWords && elsewhere ? (
        <Button onClick={() => setFilters({ ...NO_FILTERS, words })}>
          Show {formatAmount(elsewhere, 'run')} outside the filters
        </Button>
      ) : (
        'Try fewer words, or clear the filters.'
      )}
    </NoItems>
  )
}

export function HistoryScreen(): ReactNode {
  const { filters, from } = useFilters()
  const { data: found, error } = useStream('history.search', { ...searchOf(filters), from })
  const now = useNow(60_000)
  const isFiltered = JSON.stringify(filters) !== JSON.stringify(NO_FILTERS)

  function turnTo(next: number): void {
    useFilters.setState({ from: next })
    document.querySelector('main')?.scrollTo({ top: 0 })
  }

  return (
    <Page
      title="History"
      lead={<output>{found ? formatAmount(found.total, isFiltered ? 'matching run' : 'run') : 'Looking…'}</output>}
      actions={
        <Button look="quiet" disabled={!isFiltered} onClick={() => setFilters(NO_FILTERS)}>
          Clear filters
        </Button>
      }
    >
      <FilterBar filters={filters} now={now} />
      {error && (
        <NoItems icon={CircleAlert} title="The search did not work">
          {error}
        </NoItems>
      )}
      {!error && found?.total === 0 && isFiltered && <NoMatch words={filters.words} />}
      {!error && found?.total === 0 && !isFiltered && (
        <NoItems icon={History} title="No runs yet">
          Start one with New run, and it is kept here.
        </NoItems>
      )}
      {!error && found && (
        <>
          <Days runs={found.runs} now={now} />
          <Pager from={found.from} total={found.total} turnTo={turnTo} />
        </>
      )}
    </Page>
  )
}
