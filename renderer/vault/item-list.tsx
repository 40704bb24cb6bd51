import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { Empty } from '../ui/empty.tsx'
import { formatDay, formatMoment } from '../ui/format.ts'
import styles from './item-list.module.css'

export function ItemList({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ul className={styles.list} aria-label={label}>
      {children}
    </ul>
  )
}

export function NoItems({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon
  title: string
  children: string
}): ReactNode {
  return (
    <div className={styles.none}>
      <Empty icon={<Icon />} title={title}>
        {children}
      </Empty>
    </div>
  )
}

interface ItemProps {
  icon: LucideIcon
  name: string
  tag?: string
  detail: string
  /** An ISO time, and what happened then. */
  at: string
  event: string
  /** Its buttons. */
  children: ReactNode
}

export function Item({ icon: Icon, name, tag, detail, at, event, children }: ItemProps): ReactNode {
  return (
    <li className={styles.item}>
      <Icon />
      <div>
        <strong>{name}</strong>
        {tag && <span className={styles.tag}>{tag}</span>}
        <p>{detail}</p>
      </div>
      <time dateTime={at} title={formatMoment(Date.parse(at))}>
        {event} {formatDay(Date.parse(at))}
      </time>
      {children}
    </li>
  )
}
