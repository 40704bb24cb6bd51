import { type ReactNode, useLayoutEffect, useRef, useState } from 'react'
import styles from './clamped.module.css'

/** Text of any length in two lines, with a button for the rest where there is more. */
export function Clamped({ children }: { children: string }): ReactNode {
  const text = useRef<HTMLSpanElement>(null)
  const [isOpen, setOpen] = useState(false)
  const [isCut, setCut] = useState(false)

  useLayoutEffect(() => {
    const element = text.current
    if (!element || isOpen) return undefined
    const observer = new ResizeObserver(() => setCut(element.scrollHeight > element.clientHeight + 1))
    observer.observe(element)
    return () => observer.disconnect()
  }, [children, isOpen])

  return (
    <>
      <span ref={text} className={styles.text} data-open={isOpen}>
        {children}
      </span>
      {isCut && (
        <MoreButton isOpen={isOpen} onChange={setOpen}>
          Show all
        </MoreButton>
      )}
    </>
  )
}

interface MoreButtonProps {
  isOpen: boolean
  onChange: (isOpen: boolean) => void
  /** What it says while it is closed. Never a page's words, which may be "Approve" or "Stop". */
  children: ReactNode
}

export function MoreButton({ isOpen, onChange, children }: MoreButtonProps): ReactNode {
  return (
    <button type="button" className={styles.more} aria-expanded={isOpen} onClick={() => onChange(!isOpen)}>
      {isOpen ? 'Show less' : children}
    </button>
  )
}
