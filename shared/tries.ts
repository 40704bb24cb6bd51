import { changesOf, type RunEvent } from './events.ts'
import { mayHaveGoneThrough, type Write } from './writes.ts'

/** The writes of a try, after those of its earlier tries that may have gone through. They are numbered afresh. */
export function afterEarlierTries(earlier: Write[] | undefined, writes: Write[]): Write[] {
  return [...(earlier ?? []).filter(mayHaveGoneThrough), ...writes].map(({ confirms: _confirms, ...write }, index) => ({
    ...write,
    id: index + 1,
  }))
}

export function writesOfAllTries(events: readonly RunEvent[]): Write[] {
  const [first] = events
  return afterEarlierTries(first?.type === 'created' ? first.spec.earlierWrites : [], changesOf(events))
}
