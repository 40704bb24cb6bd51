import type { ReactNode } from 'react'
import styles from './page.module.css'
import { Title } from './title.tsx'

interface PageProps {
  title: string
  lead?: ReactNode
  /** Buttons beside the title. A page that has them is one to work in, and is wider. */
  actions?: ReactNode
  children: ReactNode
}

/** A screen that is one scrolling column. */
export function Page({ title, lead, actions, children }: PageProps): ReactNode {
  return (
    <main className={styles.page}>
      <div className={styles.column} data-wide={Boolean(actions)}>
        <header>
          <div>
            <Title>{title}</Title>
            {lead && <p>{lead}</p>}
          </div>
          {actions}
        </header>
        {children}
      </div>
    </main>
  )
}

interface SectionProps {
  title: string
  /** A button beside the title. */
  action?: ReactNode
  children: ReactNode
}

export function Section({ title, action, children }: SectionProps): ReactNode {
  return (
    <section className={styles.section}>
      <header>
        <h2>{title}</h2>
        {action}
      </header>
      {children}
    </section>
  )
}
