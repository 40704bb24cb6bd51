import { posix } from 'node:path'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { refuse } from '#shared/errors'
import type { Link } from '../archive.ts'
import { type Element, parseXml } from './xml.ts'

const MOST_UNPACKED_MB = 100
const SCHEMAS = 'http://schemas.openxmlformats.org'
export const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`
export const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`
const TYPES = '[Content_Types].xml'
const NO_TYPES = `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/></Types>`
const NO_LINKS = `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"/>`
/** With one date for all parts, the same content always makes the same bytes. */
const PACKED_AT = new Date(2000, 0)

const linksPathOf = (part: string): string => posix.join(posix.dirname(part), '_rels', `${posix.basename(part)}.rels`)

/** The parts of a workbook that is being edited. One that is never opened stays as it is, byte for byte. */
export class Parts {
  readonly #files: Map<string, Uint8Array>
  readonly #opened = new Map<string, Element>()

  constructor(bytes: Buffer | undefined) {
    let unpacked = 0
    function filter({ originalSize }: { originalSize: number }): boolean {
      if ((unpacked += originalSize) > MOST_UNPACKED_MB * 2 ** 20)
        refuse(`It is over ${MOST_UNPACKED_MB} MB when unpacked. Write to a new file, or to a CSV file.`)
      return true
    }
    this.#files = new Map(Object.entries(bytes ? unzipSync(bytes, { filter }) : { [TYPES]: strToU8(NO_TYPES) }))
  }

  /** As it was stored. */
  text(path: string): string | undefined {
    const bytes = this.#files.get(this.#nameOf(path))
    return bytes && strFromU8(bytes)
  }

  /** Changes to the tree are saved. */
  open(path: string, whenMissing?: string): Element {
    const name = this.#nameOf(path)
    const root = this.#opened.get(name) ?? parseXml(this.text(name) ?? whenMissing ?? '')
    this.#opened.set(name, root)
    return root
  }

  /** The parts that this one refers to. An empty path gives the links of the whole workbook. */
  linksOf(part: string): Link[] {
    const path = this.#nameOf(linksPathOf(part))
    const links = this.#opened.get(path) ?? parseXml(this.text(path) ?? NO_LINKS)
    return links.all('Relationship').map(({ attributes: { Id: id = '', Type = '', Target = '' } }) => ({
      id,
      type: posix.basename(Type),
      path: posix.resolve('/', posix.dirname(part), Target).slice(1),
    }))
  }

  /** Adds a part that `owner` refers to. Its path gets a number if it is taken. */
  add(
    owner: string,
    { type, content, path: wanted }: { type: string; content: string; path: string },
    xml: string,
  ): Link {
    let path = wanted
    for (let number = 2; this.text(path) !== undefined; number++) path = wanted.replace(/\d*\.xml$/, `${number}.xml`)
    let id = 'rId1'
    for (let number = 2; this.linksOf(owner).some((link) => link.id === id); number++) id = `rId${number}`
    this.#files.set(path, strToU8(xml))
    const [links, types] = [this.open(linksPathOf(owner), NO_LINKS), this.open(TYPES)]
    const target = posix.relative(posix.join('/', posix.dirname(owner)), `/${path}`)
    links.children.push(links.create('Relationship', { Id: id, Type: `${RELATIONSHIPS}/${type}`, Target: target }))
    const contentType = `application/vnd.openxmlformats-officedocument.spreadsheetml.${content}+xml`
    types.children.push(types.create('Override', { PartName: `/${path}`, ContentType: contentType }))
    return { id, type, path }
  }

  remove(owner: string, { id, path }: Link): void {
    this.#files.delete(this.#nameOf(path))
    this.open(linksPathOf(owner)).remove(({ attributes }) => attributes.Id === id)
    this.open(TYPES).remove(({ attributes }) => attributes.PartName === `/${path}`)
  }

  pack(): Buffer {
    for (const [name, root] of this.#opened)
      this.#files.set(name, strToU8(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${root.toString()}`))
    return Buffer.from(zipSync(Object.fromEntries(this.#files), { mtime: PACKED_AT }))
  }

  /** Letter case does not tell two parts apart. */
  #nameOf(path: string): string {
    return [...this.#files.keys()].find((name) => name.toLowerCase() === path.toLowerCase()) ?? path
  }
}
