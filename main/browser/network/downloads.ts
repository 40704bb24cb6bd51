import { randomUUID } from 'node:crypto'
import { mkdir, stat, writeFile } from 'node:fs/promises'
import { join, parse } from 'node:path'
import filenamify from 'filenamify'
import type { Download as BrowserDownload } from 'playwright-core'
import type { Changes } from '#main/base/changes'
import { erase, hasCode, move } from '#main/base/store/files'
import { markAsFromTheInternet } from '#main/base/store/quarantine'
import type { Download } from '#shared/model/runs'
import { reasonOf } from '../errors.ts'

/** A download on its way. */
export type Arrival = Pick<BrowserDownload, 'suggestedFilename' | 'saveAs' | 'delete'>

export type DownloadState =
  | { status: 'arriving'; name: string }
  | ({ status: 'saved' } & Download)
  | { status: 'failed'; name: string; reason: string }

/** Claims `name.ext`, or else `name (2).ext` and so on, by creating it. Two runs can thus share a folder. */
async function claimName(folder: string, suggested: string): Promise<string> {
  const { name, ext } = parse(filenamify(suggested, { replacement: '_', maxLength: 80 }).replace(/^\.+/, '_'))
  for (let copy = 1; ; copy++) {
    const candidate = copy === 1 ? name + ext : `${name} (${copy})${ext}`
    try {
      await writeFile(join(folder, candidate), '', { flag: 'wx' })
      return candidate
    } catch (error) {
      if (!hasCode(error, 'EEXIST')) throw error
    }
  }
}

/** A session's downloads. Each lands once and whole, under a safe name that overwrites nothing. */
export class Downloads {
  readonly all: DownloadState[] = []
  readonly #folder: string
  readonly #changes: Changes

  constructor(folder: string, changes: Changes) {
    this.#folder = folder
    this.#changes = changes
  }

  get isBusy(): boolean {
    return this.all.some(({ status }) => status === 'arriving')
  }

  async save(download: Arrival, name: string): Promise<void> {
    const index = this.all.push({ status: 'arriving', name }) - 1
    const partial = join(this.#folder, `.${randomUUID()}.part`)
    try {
      await mkdir(this.#folder, { recursive: true })
      await download.saveAs(partial)
      await markAsFromTheInternet(partial)
      const { size: bytes } = await stat(partial)
      const claimed = await claimName(this.#folder, name)
      const path = join(this.#folder, claimed)
      await move(partial, path).catch(async (error: unknown) => {
        await erase(path)
        throw error
      })
      this.all[index] = { status: 'saved', name: claimed, path, bytes }
    } catch (error) {
      await erase(partial).catch(() => {})
      this.all[index] = { status: 'failed', name, reason: reasonOf(error) }
    }
    this.#changes.notify()
    await download.delete().catch(() => {})
  }
}
