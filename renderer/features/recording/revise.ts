import { call, useEngine } from '#renderer/engine/connection.ts'
import { retryUnlocked } from '#renderer/features/accounts/vault/unlocking.ts'
import type { InputOf } from '#shared/commands'
import type { ModelChoice } from '#shared/model/settings'

export function revise(input: InputOf<'recordings.revise'>): Promise<null> {
  return retryUnlocked('The model’s API key is kept in it.', () => call('recordings.revise', input))
}

/** The embedded model only drives goals. */
export function useDraftingModel(): ModelChoice | null | undefined {
  return useEngine(({ settings }) => (settings?.model?.provider === 'local' ? null : settings?.model))
}
