import { type ReactNode, useEffect, useRef } from 'react'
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

/** An address that ends in its title, as `#/settings/alerts` does, opens the page at it. */
export function Section({ title, action, children }: SectionProps): ReactNode {
  const section = useRef<HTMLElement>(null)
  useEffect(() => {
    if (location.hash.endsWith(`/${title.toLowerCase()}`)) section.current?.scrollIntoView({ block: 'center' })
  }, [title])
  return (
    <section ref={section} className={styles.section}>
      <header>
        <h2>{title}</h2>
        {action}
      </header>
      {children}
    </section>
  )
}
