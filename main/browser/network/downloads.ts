import { existsSync } from 'node:fs'
import { copyFile, mkdir, stat, writeFile } from 'node:fs/promises'
import { dirname, extname, join } from 'node:path'
import type { Browser, Download as BrowserDownload } from 'playwright-core'
import type { Changes } from '#main/base/changes'
import { SerialQueue } from '#main/base/queues'
import { erase } from '#main/base/store/files'
import type { Download } from '#shared/model/runs'
import type { ViewState } from '#shared/model/view'
import { reasonOf } from '../errors.ts'
import { headOf, isPdf, whyNotItsFile } from './file-kinds.ts'
import { digestOfFile, nameFile, partialIn, safeName } from './file-names.ts'

const MOST_SHOWN = 5

export type IncomingDownload = Pick<BrowserDownload, 'suggestedFilename' | 'saveAs' | 'delete'> & {
  /** A frame shows it, and so brings it again each time that its page loads. */
  isShown?: boolean
}

/** `page` is the address that the session was on when it came. */
export type DownloadState =
  | { status: 'arriving'; name: string }
  | ({ status: 'saved'; page: string } & Download)
  | { status: 'failed'; name: string; reason: string }

type Ended = Exclude<DownloadState, { status: 'arriving' }>

/** For a file that does not come through the browser's own downloads. */
export function downloadOf(name: string, content: Promise<Buffer>, { isShown = false } = {}): IncomingDownload {
  // A failure is reported when it is saved.
  content.catch(() => {})
  return {
    suggestedFilename: () => name,
    saveAs: async (path) => writeFile(path, await content),
    delete: () => Promise.resolve(),
    isShown,
  }
}

interface DownloadsOptions {
  folder: string
  /** Those of a resumed run, from before it was interrupted. */
  earlier?: Download[]
  changes: Changes
  currentPage(): string
}

/** A session's downloads. Each lands once and whole, under a safe name that overwrites nothing. */
export class Downloads {
  /** What has come in this session, as it came. */
  readonly all: DownloadState[] = []
  /** The indexes in `all` of the pages that a step has saved, which no action on a page has brought. */
  readonly #savedPages = new Set<number>()
  /** The run's files, where they are now. The latest is last. */
  #files: Download[]
  /** By their digests. */
  readonly #pdfs = new Map<string, { file: Download; isShown: boolean }>()
  readonly #landings = new SerialQueue()
  readonly #options: DownloadsOptions

  constructor(options: DownloadsOptions) {
    this.#options = options
    this.#files = options.earlier ?? []
  }

  get isBusy(): boolean {
    return this.all.some(({ status }) => status === 'arriving')
  }

  /** For the live view. */
  get latest(): ViewState['downloads'] {
    const latest = this.all.slice(-MOST_SHOWN).map((state) => ({
      name: state.name,
      isWhole: state.status === 'saved',
      ...(state.status === 'failed' && { problem: state.reason }),
    }))
    return latest.length > 0 ? latest : undefined
  }

  get files(): readonly Download[] {
    return this.#files
  }

  /** The run's own file of this path or this name. */
  find(file: string): Download | undefined {
    return this.#files.findLast(({ path, name }) => path === file || name === file)
  }

  /** Whether it still lies where downloads land. */
  isLoose({ path }: Download): boolean {
    return dirname(path) === join(this.#options.folder, '.')
  }

  /** A step has filed these copies, which take the place of the files at those paths. */
  async noteFiled(copies: Download[], replaced: string[]): Promise<void> {
    this.#files = [...this.#files.filter(({ path }) => !replaced.includes(path)), ...copies]
    await Promise.allSettled(replaced.map(erase))
  }

  /** The names of those that pages have brought, between these two lengths of `all`. */
  namesBetween(from: number, to = Infinity): string[] {
    return this.all.flatMap(({ status, name }, index) =>
      index >= from && index < to && status !== 'failed' && !this.#savedPages.has(index) ? name : [],
    )
  }

  savePage(name: string, pdf: Buffer): Promise<Ended> {
    this.#savedPages.add(this.all.length)
    return this.save(downloadOf(name, Promise.resolve(pdf)), name)
  }

  async save(download: IncomingDownload, name: string): Promise<Ended> {
    const { folder, changes } = this.#options
    const index = this.all.push({ status: 'arriving', name }) - 1
    const partial = partialIn(folder)
    let state: Ended
    try {
      await mkdir(folder, { recursive: true })
      await download.saveAs(partial)
      const file = await this.#landings.add(() => this.#land(partial, name, download))
      state = { status: 'saved', page: this.#options.currentPage(), ...file }
    } catch (error) {
      state = { status: 'failed', name, reason: reasonOf(error) }
    }
    await erase(partial).catch(() => {})
    this.all[index] = state
    changes.notify()
    await download.delete().catch(() => {})
    return state
  }

  async #land(partial: string, suggested: string, { isShown = false }: IncomingDownload): Promise<Download> {
    const { folder } = this.#options
    const head = await headOf(partial)
    const problem = whyNotItsFile(suggested, head)
    if (problem) throw new Error(problem)
    const digest = isPdf(head) ? await digestOfFile(partial) : undefined
    const known = digest === undefined ? undefined : this.#pdfs.get(digest)
    if (known && (isShown || known.isShown) && this.find(known.file.path) && existsSync(known.file.path))
      return known.file

    // A PDF that a page has made itself may come with no extension.
    const lacksExtension = head.startsWith('%PDF-') && !/^\.[a-z]{2,4}$/i.test(extname(suggested))
    const wanted = safeName(lacksExtension ? `${suggested}.pdf` : suggested)
    const { size: bytes } = await stat(partial)
    const name = await nameFile(partial, folder, wanted)
    const file = { name, path: join(folder, name), bytes, ...(name !== wanted && { siteName: wanted }) }
    if (digest) this.#pdfs.set(digest, { file, isShown })
    this.#files = [...this.#files, file]
    return file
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
