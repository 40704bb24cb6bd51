import { randomUUID } from 'node:crypto'
import { open, realpath, rm } from 'node:fs/promises'
import { move } from './files.ts'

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
