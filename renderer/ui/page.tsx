import type { ReactNode } from 'react'
import styles from './page.module.css'

/** A screen that is one scrolling column. */
export function Page({ title, lead, children }: { title: string; lead?: string; children: ReactNode }): ReactNode {
  return (
    <main className={styles.page}>
      <div className={styles.column}>
        <header>
          <h1>{title}</h1>
          {lead && <p>{lead}</p>}
        </header>
        {children}
      </div>
    </main>
  )
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className={styles.section}>
      <h2>{title}</h2>
      {children}
    </section>
  )
}
