import { mkdir, rm } from 'node:fs/promises'
import stubbornFs from 'stubborn-fs'
import { messageOf, WheelhouseError } from '#shared/errors'

/** Whether a system call failed with one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code))
}

/** A rename that waits, because Windows refuses one while a virus scanner or an indexer has either file open. */
export function move(from: string, to: string): Promise<void> {
  return stubbornFs.retry.rename({ timeout: 5000 })(from, to)
}

/** Removes a file or a whole folder, if it is there. It waits for the same reason. */
export function erase(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 5 })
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
