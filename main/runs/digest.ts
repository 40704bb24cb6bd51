import { clip } from '#main/browser/observation/text'
import type { RunDigest } from '#main/store/filed-run'
import { type RunEvent, stateOf } from '#shared/events'

export function digestOf(events: RunEvent[], bytes: number): RunDigest {
  const state = stateOf(events)
  const outcome = 'result' in state ? (state.result ?? state.error) : null
  return {
    outcome: outcome && clip(outcome, 199),
    downloads: events.flatMap((event) => (event.type === 'download' ? [event.download] : [])),
    lastAt: events.at(-1)?.at ?? 0,
    bytes,
  }
}
