import { type MouseEvent, useEffect, useState } from 'react'

const ARMING_MS = 700

/** False for a moment after mounting, so that a click or a key meant for what was here before answers nothing. */
export function useArmed(): boolean {
  const [armed, setArmed] = useState(false)
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS)
    return () => clearTimeout(timer)
  }, [])
  return armed
}

/** Leaves out the second half of a double click, however slow, whose first half answered something else. */
export function onSingleClick(answer: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail <= 1) answer()
  }
}
