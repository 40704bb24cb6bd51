import { createHash, randomUUID } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { copyFile, mkdir, readdir, writeFile } from 'node:fs/promises'
import { join, parse } from 'node:path'
import filenamify from 'filenamify'
import { SerialQueue } from '#main/base/queues'
import { erase, hasCode, move } from '#main/base/store/files'
import { markAsFromTheInternet } from '#main/base/store/quarantine'

/** One name that every system takes, and that hides nothing. */
export function safeName(name: string, maxLength = 80): string {
  return filenamify(name, { replacement: '_', maxLength }).replace(/^\.+/, '_')
}

/** Where a file lies until it is whole. */
export const partialIn = (folder: string): string => join(folder, `.${randomUUID()}.part`)

export async function digestOfFile(path: string): Promise<string> {
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(path)) hash.update(chunk)
  return hash.digest('hex')
}

/** Claims `name.ext`, or else `name (2).ext` and so on, by creating it. Two runs can thus share a folder. */
async function claimName(folder: string, wanted: string): Promise<string> {
  const { name, ext } = parse(wanted)
  for (let copy = 1; ; copy++) {
    const candidate = copy === 1 ? wanted : `${name} (${copy})${ext}`
    try {
      await writeFile(join(folder, candidate), '', { flag: 'wx' })
      return candidate
    } catch (error) {
      if (!hasCode(error, 'EEXIST')) throw error
    }
  }
}

/** Gives a whole file its name, with a number if another has that. Resolves to the name. */
export async function nameFile(partial: string, folder: string, wanted: string): Promise<string> {
  await markAsFromTheInternet(partial)
  const name = await claimName(folder, wanted)
  await move(partial, join(folder, name)).catch(async (error: unknown) => {
    await erase(join(folder, name))
    throw error
  })
  return name
}

/** The name of a file with this content that the folder has under the wanted name, or under that with a number. */
async function copyIn(folder: string, wanted: string, digest: string): Promise<string | undefined> {
  const fold = (name: string): string => name.normalize().toLowerCase()
  for (const name of await readdir(folder)) {
    const isNamesake = [name, name.replace(/ \(\d+\)(?=(\.[^.]*)?$)/, '')].map(fold).includes(fold(wanted))
    if (isNamesake && (await digestOfFile(join(folder, name)).catch(() => '')) === digest) return name
  }
  return undefined
}

/** The runs of a batch may come with the same file at the same time. */
const filings = new SerialQueue()

/** Copies a download into a folder, unless it is there already. No other file is overwritten. */
export function fileOnce(path: string, folder: string, wanted: string): Promise<{ name: string; wasThere: boolean }> {
  return filings.add(async () => {
    await mkdir(folder, { recursive: true })
    const known = await copyIn(folder, wanted, await digestOfFile(path))
    if (known) return { name: known, wasThere: join(folder, known) !== path }
    const partial = partialIn(folder)
    try {
      await copyFile(path, partial)
      return { name: await nameFile(partial, folder, wanted), wasThere: false }
    } finally {
      await erase(partial)
    }
  })
}
