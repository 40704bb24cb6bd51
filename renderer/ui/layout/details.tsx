import { type ReactNode, useState } from 'react'
import styles from './details.module.css'

/** Its content is rendered only while it is open, since a long run has thousands. */
export function Disclosure({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false)
  return (
    <details className={styles.details} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  )
}

interface FoldedProps {
  title: string
  /** It holds a choice that should not go unseen. */
  startsOpen?: boolean
  children: ReactNode
}

/** Fields or sections that most people never need. */
export function Folded({ title, startsOpen = false, children }: FoldedProps): ReactNode {
  const [open, setOpen] = useState(startsOpen)
  return (
    <details className={styles.folded} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      <div>{children}</div>
    </details>
  )
}

const Json = ({ of }: { of: unknown }): ReactNode => <pre>{JSON.stringify(of, null, 2)}</pre>

/** The JSON behind a sentence. */
export function Details({ of }: { of: unknown }): ReactNode {
  return (
    <Disclosure title="Details">
      <Json of={of} />
    </Disclosure>
  )
}
