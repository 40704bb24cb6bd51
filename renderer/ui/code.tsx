import type { ReactNode } from 'react'
import styles from './code.module.css'

/** Code or JSON. With `numbered`, each line has the number that an error gives it. */
export function Code({ children, numbered }: { children: string; numbered?: boolean }): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard has to scroll it
    <pre className={styles.code} tabIndex={0}>
      {numbered ? children.split('\n').map((line, index) => <span key={index}>{`${line}\n`}</span>) : children}
    </pre>
  )
}
