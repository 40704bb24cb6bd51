import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Tone } from '../ui/tone.ts'
import styles from './card.module.css'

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
    <section className={styles.card} data-tone={tone} aria-label={title}>
      <h2>
        <Icon />
        {title}
      </h2>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard has to scroll it */}
      <div className={styles.body} tabIndex={0}>
        {children}
      </div>
      {footer}
    </section>
  )
}

export function CardButtons({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.buttons}>{children}</div>
}
