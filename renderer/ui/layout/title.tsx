import type { ReactNode } from 'react'

/** A button that leads to another screen takes the focus away with it, and Tab would start over at the sidebar. */
function takeLostFocus(heading: HTMLHeadingElement | null): void {
  if (document.activeElement === document.body) heading?.focus()
}

/** The heading of a screen. */
export function Title({ children }: { children: ReactNode }): ReactNode {
  return (
    <h1 ref={takeLostFocus} tabIndex={-1}>
      {children}
    </h1>
  )
}
