import type { ReactNode } from 'react'
import styles from './toolbar.module.css'

/** The row above a list: what explains or searches it, and then its buttons. */
export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.toolbar}>{children}</div>
}

export function Remark({ children }: { children: ReactNode }): ReactNode {
  return <p className={styles.remark}>{children}</p>
}
