import { randomUUID } from 'node:crypto'
import { copyFile, mkdir, stat, writeFile } from 'node:fs/promises'
import { join, parse } from 'node:path'
import filenamify from 'filenamify'
import type { Browser, Download as BrowserDownload } from 'playwright-core'
import type { Changes } from '#main/base/changes'
import { erase, hasCode, move } from '#main/base/store/files'
import { markAsFromTheInternet } from '#main/base/store/quarantine'
import type { Download } from '#shared/model/runs'
import { reasonOf } from '../errors.ts'

export type IncomingDownload = Pick<BrowserDownload, 'suggestedFilename' | 'saveAs' | 'delete'>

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

  async save(download: IncomingDownload, name: string): Promise<void> {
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

/**
 * Follows the downloads of a browser that we are attached to. Having Playwright intercept them would also take those
 * of the user's own tabs, so the browser saves each as it likes, and one that a run keeps is moved from there.
 */
export async function watchDownloads(
  browser: Browser,
  onDownload: (frameId: string, arrival: IncomingDownload) => void,
): Promise<void> {
  const cdp = await browser.newBrowserCDPSession()
  const endings = new Map<string, (path: string | undefined) => void>()
  cdp.on('Browser.downloadWillBegin', ({ guid, frameId, suggestedFilename }) => {
    const saved = new Promise<string | undefined>((resolve) => endings.set(guid, resolve))
    onDownload(frameId, {
      suggestedFilename: () => suggestedFilename,
      async saveAs(destination) {
        const path = await saved
        if (path === undefined) throw new Error('the browser did not save it')
        await copyFile(path, destination)
        await erase(path)
      },
      delete: () => Promise.resolve(),
    })
  })
  cdp.on('Browser.downloadProgress', ({ guid, state, filePath }) => {
    if (state === 'inProgress') return
    endings.get(guid)?.(state === 'completed' ? filePath : undefined)
    endings.delete(guid)
  })
  await cdp.send('Browser.setDownloadBehavior', { behavior: 'default', eventsEnabled: true })
}
