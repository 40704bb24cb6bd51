import { type RefObject, useEffect, useLayoutEffect, useRef, useState } from 'react'
import type { TimelineEntry } from '../state/fold.ts'
import { fetchAllSteps, STEPS_AT_FIRST } from '../state/use-run.ts'

/** A routine can go through thousands of items and take no step on the page, so other rows have a limit too. */
const ENTRIES_AT_FIRST = 1000

interface Shown {
  /** The index of the first entry on show. */
  from: number
  /** Null when all are on show. */
  showEarlier: (() => void) | null
  /** While somebody reads further up, the oldest rows must not leave as new ones come. */
  setReading: (isReading: boolean) => void
}

const stepsOf = (entries: TimelineEntry[]): number[] =>
  entries.flatMap((entry) => (entry.kind === 'step' ? [entry.step] : []))

/** The end of a timeline, and as much before it as is asked for, so that a long run costs no more than a short one. */
export function useShownEntries(
  entries: TimelineEntry[],
  chosenStep: number | null,
  scroller: RefObject<HTMLElement | null>,
): Shown {
  // By the number of a step, since earlier entries may still arrive. At 1, all is shown.
  const [held, setHeld] = useState<number | null>(null)
  const fromEnd = useRef<number | null>(null)
  const steps = stepsOf(entries)
  const latest = Math.max(1, (steps.at(-1) ?? 0) - STEPS_AT_FIRST + 1)
  const wanted = Math.max(1, Math.min(held ?? latest, chosenStep ?? Infinity))
  const firstKnown = steps[0] ?? 1
  const isMissing = wanted < firstKnown
  const first = Math.max(wanted, firstKnown)
  const indexOf = (step: number): number => entries.findIndex((entry) => entry.kind === 'step' && entry.step >= step)
  const [heldEntry, setHeldEntry] = useState<number | null>(null)
  const limit = Math.min(
    heldEntry ?? entries.length - ENTRIES_AT_FIRST,
    chosenStep === null ? Infinity : indexOf(chosenStep),
  )
  const from = Math.max(wanted === 1 ? 0 : indexOf(first), limit)

  useEffect(() => {
    if (isMissing) fetchAllSteps()
  }, [isMissing])

  // What was being read stays where it is, as rows come in above it.
  useLayoutEffect(() => {
    if (scroller.current && fromEnd.current !== null)
      scroller.current.scrollTo({ top: scroller.current.scrollHeight - fromEnd.current })
    fromEnd.current = null
  }, [first, from, scroller])

  function showEarlier(): void {
    if (scroller.current) fromEnd.current = scroller.current.scrollHeight - scroller.current.scrollTop
    setHeld(first - STEPS_AT_FIRST)
    setHeldEntry(from - ENTRIES_AT_FIRST)
  }

  function setReading(isReading: boolean): void {
    setHeld((step) => (isReading ? (step ?? first) : null))
    setHeldEntry((index) => (isReading ? (index ?? from) : null))
  }

  return { from, showEarlier: wanted > 1 || from > 0 ? showEarlier : null, setReading }
}
