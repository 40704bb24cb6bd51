import type { RunEvent } from '#shared/model/runs/events'
import { textOf } from '#shared/model/values'
import { foldName } from '#shared/text/names'

/** The last text of each single value that a run has read or set. What is read in a for each has a line for each item. */
export function valuesReadIn(events: RunEvent[]): Record<string, string> {
  const values = new Map<string, { name: string; byItem: Map<string | undefined, string> }>()
  for (const event of events) {
    if (event.type !== 'extract' && event.type !== 'value') continue
    const text = event.type === 'extract' ? (event.plain ?? event.value) : textOf(event.value)
    if (typeof text !== 'string') continue
    const value = values.get(foldName(event.name)) ?? { name: event.name, byItem: new Map() }
    value.byItem.set(event.type === 'extract' ? event.row : undefined, text)
    values.set(foldName(event.name), value)
  }
  return Object.fromEntries(Array.from(values.values(), ({ name, byItem }) => [name, [...byItem.values()].join('\n')]))
}
