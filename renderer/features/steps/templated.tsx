import type { ReactNode } from 'react'
import styles from './step-list.module.css'

/** `item.Stock` reads "Stock of item", as it does in the menus. A secret's template keeps its form. */
const inWords = (reference: string): string => reference.replace(/^([^.:]+)\.(.+)$/, '$2 of $1')

/** Text in which each `{{template}}` stands out. */
export function Templated({ children }: { children: string }): ReactNode {
  return children.split(/(?<!\{\{)\{\{([^{}|]+)(?:\|path)?\}\}/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <var key={index} className={styles.template}>
        {inWords(part)}
      </var>
    ),
  )
}
