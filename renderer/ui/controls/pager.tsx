import { ChevronLeft, ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { PAGE_SIZE } from '#shared/model/history'
import { formatNumber } from '../format.ts'
import { IconButton } from './button.tsx'
import styles from './pager.module.css'

interface Paging {
  /** The index of the first item on show. */
  from: number
  total: number
  turnTo: (from: number) => void
}

/** A page of a list, so that thousands of rows cost no more than fifty. A new `search` starts from the first. */
export function usePage<Item>(items: Item[], search: string): [shown: Item[], paging: Paging] {
  const [wanted, setWanted] = useState({ search, from: 0 })
  const lastFrom = Math.max(0, Math.ceil(items.length / PAGE_SIZE) - 1) * PAGE_SIZE
  const from = wanted.search === search ? Math.min(wanted.from, lastFrom) : 0
  const turnTo = (next: number): void => setWanted({ search, from: next })
  return [items.slice(from, from + PAGE_SIZE), { from, total: items.length, turnTo }]
}

export function Pager({ from, total, turnTo }: Paging): ReactNode {
  if (total <= PAGE_SIZE) return null
  const to = Math.min(from + PAGE_SIZE, total)
  return (
    <div className={styles.pager}>
      <IconButton
        label="Previous page"
        icon={ChevronLeft}
        disabled={from === 0}
        onClick={() => turnTo(from - PAGE_SIZE)}
      />
      <span aria-live="polite">
        {formatNumber(from + 1)}–{formatNumber(to)} of {formatNumber(total)}
      </span>
      <IconButton label="Next page" icon={ChevronRight} disabled={to === total} onClick={() => turnTo(to)} />
    </div>
  )
}
