import type { RunEvent } from '#shared/model/runs/events'

/**
 * What a run has extracted, as JSON by name, and in a repeat by row. The last output of a script is
 * named `output`. One text alone is given as it is, and so is an output alone.
 */
export function resultOf(events: RunEvent[]): string | undefined {
  const extracts = events.filter((event) => event.type === 'extract')
  const names = [...new Set(extracts.map(({ name }) => name))]
  const entries = names.map((name) => {
    const own = extracts.filter((each) => each.name === name)
    const last = own.at(-1)
    return [
      name,
      last?.row === undefined ? last?.value : Object.fromEntries(own.map(({ row, value }) => [row, value])),
    ] as const
  })
  const output = events.findLast((event) => event.type === 'output')?.value ?? undefined
  const [first, second] = entries
  if (!first) return typeof output === 'string' || output === undefined ? output : JSON.stringify(output)
  if (output !== undefined) return JSON.stringify({ output, ...Object.fromEntries(entries) })
  return !second && typeof first[1] === 'string' ? first[1] : JSON.stringify(Object.fromEntries(entries))
}
