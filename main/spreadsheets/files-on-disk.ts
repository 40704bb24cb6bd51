/** A spreadsheet among the operator's own files, where other programs may have it open. */

import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { open, readFile, stat } from 'node:fs/promises'
import { dirname, join, parse } from 'node:path'
import { erase, hasCode, unlessMissing } from '#main/base/store/files'
import type { Edit } from './table.ts'

/** How Windows refuses a file that a program has open, and how any system refuses one that is read-only. */
export const isRefusal = (error: unknown): boolean => hasCode(error, 'EBUSY', 'EPERM', 'EACCES')

/** macOS and Linux would let an open file be replaced, but the program's next save would undo that. */
export async function isInUse(path: string): Promise<boolean> {
  const { dir, base } = parse(path)
  // Excel's owner file, and LibreOffice's.
  if ([`~$${base}`, `.~lock.${base}#`].some((name) => existsSync(join(dir, name)))) return true
  return open(path, 'r+').then((file) => file.close().then(() => false), isRefusal)
}

export function readIfThere(path: string): Promise<Buffer | undefined> {
  return readFile(path).catch(unlessMissing)
}

export async function edited(path: string, bytes: Buffer | undefined, edits: Edit[]): Promise<Buffer> {
  const apply = /\.csv$/i.test(path)
    ? (await import('./write-csv.ts')).editedCsv
    : (await import('./write-xlsx.ts')).editedXlsx
  let result = bytes
  for (const edit of edits) result = await apply(result, edit)
  return result ?? Buffer.alloc(0)
}

/** Writes what is to take the file's place beside it, whole and with the same permissions, and gives its path. */
export async function writeDraft(path: string, bytes: Buffer): Promise<string> {
  const draft = join(dirname(path), `.${randomUUID()}.part`)
  const earlier = await stat(path).catch(() => undefined)
  const file = await open(draft, 'wx')
  try {
    if (earlier) await file.chmod(earlier.mode)
    await file.writeFile(bytes)
    await file.sync()
    await file.close()
    return draft
  } catch (error) {
    await file.close().finally(() => erase(draft))
    throw error
  }
}
