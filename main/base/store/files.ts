import { randomUUID } from 'node:crypto'
import { lstat, mkdir, open, readdir, realpath, rm } from 'node:fs/promises'
import { join } from 'node:path'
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

/**
 * Replaces a private file with all of `content`, synced, or leaves it as it was. write-file-atomic does not do: on a disk
 * that fills up, it takes a short write for a whole one and puts the stump in the file's place.
 */
export async function replaceFile(path: string, content: string): Promise<void> {
  const target = await realpath(path).catch(() => path)
  const draft = `${target}.${randomUUID().slice(0, 8)}`
  try {
    const file = await open(draft, 'wx', 0o600)
    await file
      .writeFile(content)
      .then(() => file.sync())
      .finally(() => file.close())
    await move(draft, target)
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {})
    throw error
  }
}

/** The size of a file, or of all in a folder. Links are not followed, and what cannot be read counts for nothing. */
export async function bytesIn(path: string, except?: string): Promise<number> {
  const stats = path === except ? null : await lstat(path).catch(() => null)
  if (!stats?.isDirectory()) return stats?.size ?? 0
  const names = await readdir(path).catch(() => [])
  const sizes = await Promise.all(names.map((name) => bytesIn(join(path, name), except)))
  return sizes.reduce((sum, size) => sum + size, 0)
}
