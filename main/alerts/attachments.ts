import { isUtf8 } from 'node:buffer'
import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js'
import { erase } from '#main/base/store/files'
import type { Host } from '#main/host'
import { PdfReader } from '#main/pdf/reader'
import { Archive } from '#main/spreadsheets/xlsx/archive'
import { messageOf } from '#shared/errors'
import type { AlertFile } from '#shared/model/alerts'
import { MOST_ATTACHED_MB } from '#shared/model/alerts/email'
import { type Hide, safeLine } from './safe-text.ts'

const MOST_FILES = 20
const TEXT_FILES = ['.csv', '.tsv', '.txt', '.md', '.json', '.xml']

/** A file on the disk, or one that has been made for the alert. */
export type Result = AlertFile | { name: string; bytes: Buffer }

/** All the text in a workbook: in its cells, its comments and its links. */
async function textOfWorkbook(path: string): Promise<string> {
  const archive = await Archive.open(await readFile(path))
  if (archive.parts.some((part) => /\/(media|embeddings)\//.test(part)))
    throw new Error('It holds a picture or a file.')
  const texts: string[] = []
  for (const part of archive.parts.filter((each) => /\.(xml|rels)$/.test(each)))
    await archive.read(part, {
      open: (_, { Target: target }) => target && texts.push(`${target}\n`),
      // A cell's text may be in several runs.
      close: (name, text) => texts.push(/^(si|c|comment)$/.test(name) ? '\n' : /^(t|v|f)$/.test(name) ? text : ''),
    })
  return texts.join('')
}

/** Copies of the results that alerts carry. Only what can be searched for secrets is attached. */
export class Attachments {
  readonly #folder: string
  readonly #host: Host

  constructor(folder: string, host: Host) {
    this.#folder = folder
    this.#host = host
  }

  /** `leftOut` says which could not be attached, and why. */
  async copy(
    alertId: string,
    results: Result[],
    hide: Hide,
    signal: AbortSignal,
  ): Promise<{ files: AlertFile[]; leftOut?: string }> {
    const folder = join(this.#folder, alertId)
    await mkdir(folder, { recursive: true, mode: 0o700 })
    const files: AlertFile[] = []
    const problems: string[] = []
    let room = MOST_ATTACHED_MB * 2 ** 20
    for (const [index, result] of results.slice(0, MOST_FILES).entries()) {
      const file = { name: safeLine(result.name, hide), path: join(folder, String(index)) }
      try {
        const size = 'bytes' in result ? result.bytes.length : (await stat(result.path)).size
        if (size > room) throw new Error(`An alert holds ${MOST_ATTACHED_MB} MB at most.`)
        await writeFile(file.path, 'bytes' in result ? result.bytes : await readFile(result.path), { mode: 0o600 })
        await this.#makeSafe(file.path, extname(result.name).toLowerCase(), hide, signal)
        room -= size
        files.push(file)
      } catch (error) {
        await erase(file.path)
        problems.push(`${file.name} is not attached. ${safeLine(messageOf(error), hide)}`)
      }
    }
    if (results.length > MOST_FILES) problems.push(`Only the first ${MOST_FILES} files are attached.`)
    return { files, leftOut: problems.join('\n') || undefined }
  }

  /** Removes the copies of every alert that no longer needs them. */
  async sweep(isNeeded: (alertId: string) => boolean): Promise<void> {
    for (const id of await readdir(this.#folder).catch(() => [])) if (!isNeeded(id)) await erase(join(this.#folder, id))
  }

  /** Secrets are hidden in a text file. A workbook or a PDF that holds one is refused. */
  async #makeSafe(path: string, ending: string, hide: Hide, signal: AbortSignal): Promise<void> {
    if (TEXT_FILES.includes(ending)) {
      const bytes = await readFile(path)
      const text = legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252')
      if (text.includes('\0')) throw new Error('It is not readable text.')
      const hidden = hide(text)
      if (hidden !== text) await writeFile(path, `${getBOMEncoding(bytes) ? '\uFEFF' : ''}${hidden}`)
      return
    }
    if (ending !== '.xlsx' && ending !== '.pdf') throw new Error('Only text, workbooks and PDFs are attached.')
    const text = ending === '.xlsx' ? await textOfWorkbook(path) : await this.#textOfPdf(path, signal)
    if (hide(text) !== text) throw new Error('It holds a secret.')
  }

  async #textOfPdf(path: string, signal: AbortSignal): Promise<string> {
    const { pages } = await new PdfReader(this.#host).read(path, signal).catch(() => {
      throw new Error('Its text cannot be read, and so cannot be checked for secrets.')
    })
    return pages
      .flatMap(({ lines, slanted }) => [...lines.map((cells) => cells.map(({ text }) => text).join(' ')), ...slanted])
      .join('\n')
  }
}
