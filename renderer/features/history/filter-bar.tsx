import type { ReactNode } from 'react'
import { useStream } from '#renderer/engine/use-stream.ts'
import { SearchBox } from '#renderer/ui/controls/search-box.tsx'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { dayChoices } from './days.ts'
import { type Filters, setFilters, STATUS_FILTERS } from './filters.ts'
import styles from './history.module.css'

const TYPED = 'typed'

export function FilterBar({ filters, now }: { filters: Filters; now: number }): ReactNode {
  const routines = useStream('routines.watchList', {}).data ?? []
  const choices = dayChoices(now)
  const [first, last] = filters.days
  // The list holds only the last days, so a day that was chosen from it may no longer be in it.
  const chosen = filters.typesDays ? undefined : choices.find(({ days }) => days.join() === filters.days.join())

  function chooseDays(label: string): void {
    const choice = choices.find((each) => each.label === label)
    setFilters({ days: choice?.days ?? filters.days, typesDays: !choice })
  }

  return (
    <div className={styles.filters}>
      <SearchBox
        label="Search goals, sites, results and file names"
        value={filters.words}
        onChange={(words) => setFilters({ words })}
      />
      <div className={styles.choices}>
        <select aria-label="Day" value={chosen?.label ?? TYPED} onChange={(event) => chooseDays(event.target.value)}>
          {choices.map(({ label }) => (
            <option key={label}>{label}</option>
          ))}
          <option value={TYPED}>Other days…</option>
        </select>
        <select
          aria-label="Status"
          value={filters.status}
          onChange={(event) => setFilters({ status: event.target.value as Filters['status'] })}
        >
          {Object.entries(STATUS_FILTERS).map(([status, { label }]) => (
            <option key={status} value={status}>
              {label}
            </option>
          ))}
        </select>
        <select
          aria-label="Routine"
          value={filters.routineId}
          onChange={(event) => setFilters({ routineId: event.target.value })}
        >
          <option value="">Any goal or routine</option>
          {routines.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <Checkbox
          label="Has downloads"
          checked={filters.hasDownloads}
          onChange={(hasDownloads) => setFilters({ hasDownloads })}
        />
      </div>
      {!chosen && (
        <div className={styles.choices}>
          <label className={styles.day}>
            From
            <input type="date" value={first} onChange={(event) => setFilters({ days: [event.target.value, last] })} />
          </label>
          <label className={styles.day}>
            To
            <input type="date" value={last} onChange={(event) => setFilters({ days: [first, event.target.value] })} />
          </label>
        </div>
      )}
    </div>
  )
}
