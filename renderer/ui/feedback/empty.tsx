import type { ReactNode } from 'react'
import styles from './empty.module.css'

/** Fills a space that has nothing to show, and says why. */
export function Empty({ icon, title, children }: { icon: ReactNode; title: string; children?: ReactNode }): ReactNode {
  return (
    <div className={styles.empty}>
      {icon}
      <strong>{title}</strong>
      {children}
    </div>
  )
}
