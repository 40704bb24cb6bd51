import { randomUUID } from 'node:crypto'
import { lstat, mkdir, open, readdir, realpath, rm } from 'node:fs/promises'
import { join } from 'node:path'
import stubbornFs from 'stubborn-fs'
import { messageOf, WheelhouseError } from '#shared/errors'

/** Whether a system call failed with one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code))
}

/** For a `catch` where a file that is not there is no fault. */
export function unlessMissing(error: unknown): undefined {
  if (!hasCode(error, 'ENOENT')) throw error
  return undefined
}

/** Renames with retries, because Windows refuses while a virus scanner or an indexer has either file open. */
export function move(from: string, to: string): Promise<void> {
  return stubbornFs.retry.rename({ timeout: 5000 })(from, to)
}

/** Removes a file or a whole folder, if it is there. It retries for the same reason as `move`. */
export function erase(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 5 })
}

/** The folder is private to its user, since it holds pictures of signed-in pages and the engine's token. */
export async function createDataFolder(dataFolder: string): Promise<void> {
  try {
    await mkdir(dataFolder, { recursive: true, mode: 0o700 })
  } catch (error) {
    const message = `Could not create the data folder ${dataFolder}: ${messageOf(error)}`
    throw new WheelhouseError('unavailable', message, { cause: error })
  }
}

/**
 * Atomically replaces a file that only its user may read. write-file-atomic is not used because, on a full disk, it
 * takes a partial write for a complete one and puts the truncated file in place.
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

/** The file that a draft of `replaceFile` is to become. */
export function withoutDraftEnding(path: string): string {
  return path.replace(/\.[\da-f]{8}$/, '')
}

/** The size of a file, or of all in a folder. Links are not followed, and what cannot be read counts for nothing. */
export async function bytesIn(path: string, except?: string): Promise<number> {
  const stats = path === except ? null : await lstat(path).catch(() => null)
  if (!stats?.isDirectory()) return stats?.size ?? 0
  const names = await readdir(path).catch(() => [])
  const sizes = await Promise.all(names.map((name) => bytesIn(join(path, name), except)))
  return sizes.reduce((sum, size) => sum + size, 0)
}
