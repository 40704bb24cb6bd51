/** Looks at the files of a watched folder, and never changes them. */

import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { lstat, open, readdir, readlink, realpath, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { hasCode } from '#main/base/store/files'
import { wholePathOf } from '#main/base/store/folders'
import { messageOf, refuse } from '#shared/errors'
import type { FolderStart } from '#shared/model/triggers'
import { isMeant } from './names.ts'

/** What a whole file of these kinds has near its end: a zip's directory, and a PDF's last line. */
const ENDINGS = [
  { begins: 'PK\x03\x04', ends: 'PK\x05\x06' },
  { begins: '%PDF-', ends: '%%EOF' },
]
/** The directory of a zip may be followed by a comment of up to 64 kB. */
const TAIL_BYTES = 66_000
/** A larger file is told from others by this much of its beginning, and its size. */
const DIGESTED_BYTES = 64 * 2 ** 20
const OWNER_MAY_WRITE = 0o200

export interface SeenFile {
  name: string
  bytes: number
  modifiedMs: number
}

export const isUnchanged = (one: SeenFile, other: SeenFile | undefined): boolean =>
  one.bytes === other?.bytes && one.modifiedMs === other.modifiedMs

export async function seeFile(folder: string, name: string): Promise<SeenFile | undefined> {
  const stats = await stat(join(folder, name)).catch(() => undefined)
  return stats?.isFile() ? { name, bytes: stats.size, modifiedMs: stats.mtimeMs } : undefined
}

/** Oldest first. Refuses a folder that cannot be read. */
export async function listFiles(start: FolderStart): Promise<SeenFile[]> {
  const folder = wholePathOf(start.folder)
  const names = await readdir(folder).catch((error: unknown) =>
    refuse(
      hasCode(error, 'ENOENT', 'ENOTDIR')
        ? `There is no folder ${folder}. If it is on a network or a drive, connect that.`
        : `The folder ${folder} cannot be read (${messageOf(error)}).`,
    ),
  )
  const files: SeenFile[] = []
  // One at a time, so that a share which hangs does not take all of Node's threads for files.
  for (const name of names) {
    const file = isMeant(name, start) && (await seeFile(folder, name))
    if (file) files.push(file)
  }
  return files.sort((one, other) => one.modifiedMs - other.modifiedMs)
}

export async function digestOfFile(path: string): Promise<string> {
  const hash = createHash('sha256').update(`${(await stat(path)).size} `)
  for await (const chunk of createReadStream(path, { end: DIGESTED_BYTES })) hash.update(chunk as Buffer)
  return hash.digest('base64url').slice(0, 22)
}

/** False for a file that its own contents show to be cut off. */
export async function looksWhole(path: string, bytes: number): Promise<boolean> {
  const file = await open(path)
  const textAt = async (position: number, length: number): Promise<string> =>
    (await file.read(Buffer.alloc(length), 0, length, position)).buffer.toString('latin1')
  try {
    const head = await textAt(0, 8)
    const kind = ENDINGS.find(({ begins }) => head.startsWith(begins))
    return bytes > 0 && (!kind || (await textAt(Math.max(0, bytes - TAIL_BYTES), TAIL_BYTES)).includes(kind.ends))
  } finally {
    await file.close()
  }
}

/** The files that a program has open for writing. Only Linux lists them. Windows refuses to read such a file. */
export async function filesBeingWritten(folder: string): Promise<Set<string>> {
  const within = join(await realpath(folder), '/')
  const names = new Set<string>()
  const processes = process.platform === 'linux' ? await readdir('/proc') : []
  for (const id of processes.filter((each) => /^\d+$/.test(each))) {
    const handles = await readdir(`/proc/${id}/fd`).catch(() => [])
    const note = async (link: string): Promise<void> => {
      const path = await readlink(link)
      if (path.startsWith(within) && (await lstat(link)).mode & OWNER_MAY_WRITE) names.add(path.slice(within.length))
    }
    await Promise.allSettled(handles.map((handle) => note(`/proc/${id}/fd/${handle}`)))
  }
  return names
}
