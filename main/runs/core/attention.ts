import type { Host } from '#main/host'
import type { RunState } from '#shared/model/runs'

/** Why a run waits, in words for the operator. Null when it does not. */
export function reasonToWait(state: RunState): string | null {
  switch (state.phase) {
    case 'needs_person':
      return state.reason
    case 'needs_approval':
      return `Waiting for approval: ${state.sentence}`
    case 'takeover':
      return 'You are in control'
    case 'paused':
      return 'Paused'
    default:
      return null
  }
}

/** Tells the person that a run needs them, and reminds them later. Returns the function that calls off the reminder. */
export function callPerson(host: Host, runId: string, reason: string, reminderMinutes: number): () => void {
  host.notify({ runId, title: 'A run needs you', body: reason })
  const remind = (): void => host.notify({ runId, title: 'A run is still waiting for you', body: reason })
  const reminder = setTimeout(remind, reminderMinutes * 60_000).unref()
  return () => clearTimeout(reminder)
}
