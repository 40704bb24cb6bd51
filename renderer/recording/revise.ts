import type { InputOf } from '#shared/commands'
import { call } from '../engine/connection.ts'
import { retryUnlocked } from '../vault/unlocking.ts'

export function revise(input: InputOf<'recordings.revise'>): Promise<null> {
  return retryUnlocked('The model’s API key is kept in it.', () => call('recordings.revise', input))
}
