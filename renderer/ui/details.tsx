import { type ReactNode, useState } from 'react'
import styles from './details.module.css'

/** The JSON behind a sentence. */
export function Details({ of }: { of: unknown }): ReactNode {
  const [open, setOpen] = useState(false)
  return (
    <details className={styles.details} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Details</summary>
      {open && <pre>{JSON.stringify(of, null, 2)}</pre>}
    </details>
  )
}
