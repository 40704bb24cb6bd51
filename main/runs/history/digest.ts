import type { RunDigest } from '#main/base/store/filed-run'
import { routineOf } from '#shared/model/runs'
import { downloadsOf, type RunEvent } from '#shared/model/runs/events'
import { factsOf, goalStatesOf } from '#shared/model/runs/run-facts'
import { explain } from '#shared/text/explain'
import { amount, clip } from '#shared/text/format'
import { gridOf, tableIn } from '#shared/text/tables'
import { textsOf } from './search-text.ts'

/** A table's cells say more in one line than its JSON does. */
function inOneLine(outcome: string): string {
  const rows = tableIn(outcome)?.rows
  if (!rows) return outcome
  const lines = gridOf(rows).map((cells) => cells.filter(Boolean).join(', '))
  return `${amount(rows.length, 'row')}: ${lines.slice(1).join('; ')}`
}

export function digestOf(events: RunEvent[], bytes: number): RunDigest {
  const [state] = goalStatesOf(events)
  const { result, error } = state && 'result' in state ? state : { result: null, error: null }
  const outcome = result ?? error
  const [first] = events
  const values = first?.type === 'created' ? Object.values(routineOf(first.spec)?.values ?? {}) : []
  const beginnings = {
    outcome: outcome && clip(inOneLine(outcome), 199),
    error: error ? clip(explain(error), 299) : undefined,
    values: clip(values.filter(Boolean).join(', '), 199) || undefined,
  }
  const kept = Object.values(beginnings).join('\n')
  return {
    ...beginnings,
    isWhole: textsOf(events).every((text) => kept.includes(text)),
    facts: factsOf(events),
    downloads: downloadsOf(events),
    lastAt: events.at(-1)?.at ?? 0,
    bytes,
  }
}
