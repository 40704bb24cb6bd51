import { changesOf, type RunEvent } from './events.ts'
import { mayHaveGoneThrough, type Write } from './writes.ts'

/** The writes of a try, after those of its earlier tries that may have gone through. They are numbered afresh. */
export function afterEarlierTries(earlier: Write[] | undefined, writes: Write[]): Write[] {
  return [...(earlier ?? []).filter(mayHaveGoneThrough), ...writes].map(({ confirms: _confirms, ...write }, index) => ({
    ...write,
    id: index + 1,
  }))
}

/** Tries pass their writes on, so the lists of several overlap. */
export function mergedTries(lists: Write[][]): Write[] {
  const keyOf = ({ step, url, values, outcome }: Write): string =>
    JSON.stringify([step, url, outcome, values.map(({ value }) => value)])
  const [first = [], ...others] = lists
  const known = new Set(first.map(keyOf))
  const more = new Map(
    others.flat().flatMap((write) => (known.has(keyOf(write)) ? [] : [[keyOf(write), write] as const])),
  )
  return afterEarlierTries([...first, ...more.values()], [])
}

export function writesOfAllTries(events: readonly RunEvent[]): Write[] {
  const [first] = events
  return afterEarlierTries(first?.type === 'created' ? first.spec.earlierWrites : [], changesOf(events))
}
