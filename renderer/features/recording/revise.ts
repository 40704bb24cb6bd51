import { call, useEngine } from '#renderer/engine/connection.ts'
import { retryUnlocked } from '#renderer/features/accounts/vault/unlocking.ts'
import type { InputOf } from '#shared/commands'
import type { ModelChoice } from '#shared/model/settings'

export function revise(input: InputOf<'recordings.revise'>): Promise<null> {
  return retryUnlocked('The model’s API key is kept in it.', () => call('recordings.revise', input))
}

/** The model that can revise a draft, if there is one. The embedded model cannot. */
export function useDraftingModel(): ModelChoice | null | undefined {
  return useEngine(({ settings }) => (settings?.model?.provider === 'local' ? null : settings?.model))
}
