import type { RunDigest } from '#main/base/store/filed-run'
import { routineOf } from '#shared/model/runs'
import { downloadsOf, type RunEvent } from '#shared/model/runs/events'
import { factsOf, goalStatesOf } from '#shared/model/runs/run-facts'
import { amount, clip } from '#shared/text/format'
import { gridOf, tableIn } from '#shared/text/tables'

/** A table's cells say more in one line than its JSON does. */
function inOneLine(outcome: string): string {
  const rows = tableIn(outcome)?.rows
  if (!rows) return outcome
  const lines = gridOf(rows).map((cells) => cells.filter(Boolean).join(', '))
  return `${amount(rows.length, 'row')}: ${lines.slice(1).join('; ')}`
}

export function digestOf(events: RunEvent[], bytes: number): RunDigest {
  const [state] = goalStatesOf(events)
  const outcome = state && 'result' in state ? (state.result ?? state.error) : null
  const [first] = events
  const values = first?.type === 'created' ? Object.values(routineOf(first.spec)?.values ?? {}) : []
  return {
    outcome: outcome && clip(inOneLine(outcome), 199),
    values: clip(values.filter(Boolean).join(', '), 199) || undefined,
    facts: factsOf(events),
    downloads: downloadsOf(events),
    lastAt: events.at(-1)?.at ?? 0,
    bytes,
  }
}
