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
