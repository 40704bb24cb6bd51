import { posix } from 'node:path'
import { SaxesParser } from 'saxes'
import { type Entry, fromBufferPromise, type ZipFile } from 'yauzl'
import { refuse } from '#shared/errors'

const MOST_UNPACKED_MB = 20

export type Attributes = Record<string, string | undefined>

/** Elements come by their names without a prefix. */
export interface Listener {
  open?: (name: string, attributes: Attributes) => void
  /** `text` is that of an element with no children. */
  close?: (name: string, text: string) => void
  /** The rest of the part is not needed. */
  isDone?: () => boolean
}

export interface Link {
  id: string
  /** The last word of its type, such as `styles`. */
  type: string
  path: string
}

/** Excel writes 1, and LibreOffice writes true. */
export const isTrue = (attribute: string | undefined): boolean => attribute === '1' || attribute === 'true'

const localName = (name: string): string => name.slice(name.indexOf(':') + 1)

/** The XML parts of a workbook, read as streams, so that a large one costs only what is read of it. */
export class Archive {
  readonly #zip: ZipFile
  readonly #entries = new Map<string, Entry>()
  #unpacked = 0

  private constructor(zip: ZipFile) {
    this.#zip = zip
  }

  static async open(bytes: Buffer): Promise<Archive> {
    const archive = new Archive(await fromBufferPromise(bytes))
    for await (const entry of archive.#zip.eachEntry()) archive.#entries.set(entry.fileName.toLowerCase(), entry)
    return archive
  }

  /** The paths of all that it holds. */
  get parts(): string[] {
    return [...this.#entries.keys()]
  }

  async read(path: string, { open, close, isDone }: Listener): Promise<void> {
    const entry = this.#entries.get(path.toLowerCase())
    if (!entry) throw new Error(`${path} is missing.`)
    // The stream fails as soon as it gives more than this size.
    this.#unpacked += entry.uncompressedSize
    if (this.#unpacked > MOST_UNPACKED_MB * 2 ** 20)
      refuse(
        `This workbook is over ${MOST_UNPACKED_MB} MB when unpacked. Save the one sheet as CSV, or as a workbook of its own.`,
      )
    const parser = new SaxesParser({ xmlns: false, position: false })
    let text = ''
    parser.on('opentag', ({ name, attributes }) => {
      text = ''
      open?.(localName(name), attributes)
    })
    parser.on('text', (more) => (text += more))
    parser.on('cdata', (more) => (text += more))
    parser.on('closetag', ({ name }) => close?.(localName(name), text))
    const stream = await this.#zip.openReadStreamPromise(entry)
    for await (const chunk of stream.setEncoding('utf8')) {
      parser.write(String(chunk))
      if (isDone?.()) return
    }
    parser.close()
  }

  /** The parts that this one refers to. An empty path gives the links of the whole archive. */
  async linksOf(part: string): Promise<Link[]> {
    const folder = posix.dirname(part)
    const path = posix.join(folder, '_rels', `${posix.basename(part)}.rels`)
    const links: Link[] = []
    if (this.#entries.has(path.toLowerCase()))
      await this.read(path, {
        open(_, { Id: id, Type: type = '', Target: target = '' }) {
          if (id) links.push({ id, type: posix.basename(type), path: posix.resolve('/', folder, target).slice(1) })
        },
      })
    return links
  }
}
