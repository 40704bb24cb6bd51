import { lstat, readdir } from 'node:fs/promises'
import { join } from 'node:path'

/** The size of a file, or of all in a folder. Links are not followed, and what cannot be read counts for nothing. */
export async function bytesIn(path: string, except?: string): Promise<number> {
  const stats = path === except ? null : await lstat(path).catch(() => null)
  if (!stats?.isDirectory()) return stats?.size ?? 0
  const names = await readdir(path).catch(() => [])
  const sizes = await Promise.all(names.map((name) => bytesIn(join(path, name), except)))
  return sizes.reduce((sum, size) => sum + size, 0)
}
