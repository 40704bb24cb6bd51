import { mkdir } from 'node:fs/promises'
import { messageOf, WheelhouseError } from '#shared/errors'

/** Whether a system call failed with one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code))
}

/** Only its user may enter it: it holds pictures of signed-in pages, and the engine's token. */
export async function createDataFolder(dataFolder: string): Promise<void> {
  try {
    await mkdir(dataFolder, { recursive: true, mode: 0o700 })
  } catch (error) {
    const message = `Could not create the data folder ${dataFolder}: ${messageOf(error)}`
    throw new WheelhouseError('unavailable', message, { cause: error })
  }
}
