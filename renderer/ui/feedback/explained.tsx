import { type ReactNode, useState } from 'react'
import { explain } from '#shared/text/explain'
import styles from './explained.module.css'

interface ExplainedProps {
  children: string | null | undefined
  onToggle?: () => void
}

/** A failure in plain words, with the original one click away. It is no `details`, which a paragraph cannot hold. */
export function Explained({ children: message, onToggle }: ExplainedProps): ReactNode {
  const [opened, setOpened] = useState<string>()
  if (!message) return null
  const plain = explain(message)
  if (plain === message) return message
  const isOpen = opened === message
  return (
    <span>
      {plain}{' '}
      <button
        type="button"
        className={styles.toggle}
        aria-expanded={isOpen}
        onClick={() => {
          setOpened(isOpen ? undefined : message)
          onToggle?.()
        }}
      >
        Details
      </button>
      {isOpen && <samp className={styles.original}>{message}</samp>}
    </span>
  )
}
