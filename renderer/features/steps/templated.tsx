import type { ReactNode } from 'react'
import styles from './step-list.module.css'

const TEMPLATE = /(?<!\{\{)\{\{([^{}|]+)(?:\|path)?\}\}/

/** `item.Stock` reads "Stock of item", as it does in the menus. A secret's template keeps its form. */
const inWords = (reference: string): string => reference.replace(/^([^.:]+)\.(.+)$/, '$2 of $1')

/** A page's own `{{name}}` is stored as `{{{{name}}`, and is shown as the page had it. */
const unescaped = (text: string): string => text.replace(/\{\{(?=\{\{[^{}]+\}\})/g, '')

/** For places that take only text, such as the options of a select. */
export const templatedText = (text: string): string =>
  text
    .split(TEMPLATE)
    .map((part, index) => (index % 2 === 0 ? unescaped(part) : `‹${inWords(part)}›`))
    .join('')

/** Text in which each `{{template}}` stands out. */
export function Templated({ children }: { children: string }): ReactNode {
  return children.split(TEMPLATE).map((part, index) =>
    index % 2 === 0 ? (
      unescaped(part)
    ) : (
      <var key={index} className={styles.template}>
        {inWords(part)}
      </var>
    ),
  )
}
