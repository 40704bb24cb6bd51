import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Tone } from '../feedback/tone.ts'
import styles from './card.module.css'
import { SCROLLS } from './scrolls.ts'

interface CardProps {
  tone: Tone
  icon: LucideIcon
  title: string
  /** The answers, which stay in sight while the rest scrolls. */
  footer: ReactNode
  children: ReactNode
}

/** A question to the operator. It is outside the timeline, so that it cannot be scrolled away. */
export function Card({ tone, icon: Icon, title, footer, children }: CardProps): ReactNode {
  return (
    <section className={styles.card} data-tone={tone} data-pane aria-label={title}>
      <h2>
        <Icon />
        {title}
      </h2>
      <div className={styles.body} {...SCROLLS}>
        {children}
      </div>
      {footer}
    </section>
  )
}

export function CardButtons({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.buttons}>{children}</div>
}
