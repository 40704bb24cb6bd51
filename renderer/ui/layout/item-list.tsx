import type { LucideIcon } from 'lucide-react'
import type { ComponentType, ReactNode } from 'react'
import { Empty } from '../feedback/empty.tsx'
import type { Tone } from '../feedback/tone.ts'
import { formatDay, formatMoment } from '../format.ts'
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
  children: ReactNode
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
  icon: ComponentType
  tone?: Tone
  name: ReactNode
  /** Where a click on it leads. */
  href?: string
  tag?: string
  detail: ReactNode
  /** An ISO time, and what happened then. */
  at?: string
  event?: string
  /** Its buttons. */
  children?: ReactNode
}

export function Item({ icon: Icon, tone, name, href, tag, detail, at, event, children }: ItemProps): ReactNode {
  return (
    <li className={styles.item} data-tone={tone ?? 'plain'}>
      <Icon />
      <div>
        <strong>{href ? <a href={href}>{name}</a> : name}</strong>
        {tag && <span className={styles.tag}>{tag}</span>}
        <p>{detail}</p>
      </div>
      {at && (
        <time dateTime={at} title={formatMoment(Date.parse(at))}>
          {event} {formatDay(Date.parse(at))}
        </time>
      )}
      {children}
    </li>
  )
}
