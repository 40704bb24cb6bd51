import type { ReactNode } from 'react'
import styles from './code.module.css'
import { SCROLLS } from './scrolls.ts'

/** Code or JSON. With `numbered`, each line has the number that an error gives it. */
export function Code({ children, numbered }: { children: string; numbered?: boolean }): ReactNode {
  // Marks of text direction could make a script look different from what it does.
  const text = children.replace(/\p{Bidi_Control}/gu, '\ufffd')
  return (
    <pre className={styles.code} {...SCROLLS}>
      {numbered ? text.split('\n').map((line, index) => <span key={index}>{`${line}\n`}</span>) : text}
    </pre>
  )
}
