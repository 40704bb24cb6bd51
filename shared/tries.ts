import { changesOf, type RunEvent } from './events.ts'
import { mayHaveGoneThrough, type Write } from './writes.ts'

/** The writes of a run, after those of its earlier tries that may have gone through. They are numbered afresh. */
export function writesOfAllTries(events: readonly RunEvent[]): Write[] {
  const [first] = events
  const earlier = first?.type === 'created' ? (first.spec.earlierWrites ?? []) : []
  return [...earlier.filter(mayHaveGoneThrough), ...changesOf(events)].map(
    ({ confirms: _confirms, ...write }, index) => ({ ...write, id: index + 1 }),
  )
}
