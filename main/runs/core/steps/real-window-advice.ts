import { blockageInWords } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import { declinedInWords } from '#shared/model/declined-prompts'
import type { RunState } from '#shared/model/runs'

/** When a run stops just after a prompt that the hidden browser could not show, that is the likely cause. */
export function withRealWindowAdvice({ tab: { prompts } }: Turn, state: RunState): RunState {
  const { declined, current } = prompts
  const cause = declined ? declinedInWords(declined) : current?.kind === 'certificate' && blockageInWords(current)
  if (!cause) return state
  const explained = (text: string): string =>
    text.includes(cause) ? text : `${text.replace(/(?<=[\p{L}\p{N}])$/u, '.')} ${cause}`
  if (state.phase === 'needs_person')
    return { ...state, reason: `${explained(state.reason)} Choose "Use a real window".` }
  return state.phase === 'finished' && state.error ? { ...state, error: explained(state.error) } : state
}
