/** A part of a workbook as a tree, which gives back all that was not changed, whatever it means. */

import { escapeUTF8 } from 'entities'
import { SaxesParser } from 'saxes'

type Attributes = Record<string, string | number | undefined>

export class Element {
  /** With its prefix, if it has one. */
  readonly tag: string
  readonly attributes: Record<string, string | undefined> = {}
  children: (Element | string)[]

  constructor(tag: string, attributes: Attributes = {}, children: (Element | string)[] = []) {
    this.tag = tag
    this.children = children
    this.set(attributes)
  }

  get name(): string {
    return this.tag.slice(this.tag.indexOf(':') + 1)
  }

  get text(): string {
    return this.children.map((child) => (typeof child === 'string' ? child : child.text)).join('')
  }

  set(attributes: Attributes): this {
    for (const [name, value] of Object.entries(attributes)) this.attributes[name] = value?.toString()
    return this
  }

  all(name: string): Element[] {
    return this.children.filter((child): child is Element => typeof child !== 'string' && child.name === name)
  }

  first(name: string): Element | undefined {
    return this.all(name)[0]
  }

  /** An element of the same namespace, which is not yet placed. */
  create(name: string, attributes?: Attributes, children?: (Element | string)[]): Element {
    return new Element(this.tag.slice(0, this.tag.indexOf(':') + 1) + name, attributes, children)
  }

  /** The child of this name. A new one goes before the first of `later`, since Excel insists on their order. */
  ensure(name: string, later: string[] = []): Element {
    const found = this.first(name)
    if (found) return found
    const element = this.create(name)
    const index = this.children.findIndex((child) => typeof child !== 'string' && later.includes(child.name))
    this.children.splice(index < 0 ? this.children.length : index, 0, element)
    return element
  }

  remove(isUnwanted: (child: Element) => boolean): void {
    this.children = this.children.filter((child) => typeof child === 'string' || !isUnwanted(child))
  }

  toString(): string {
    // A line end in an attribute would be read as a space.
    const attributes = Object.entries(this.attributes).map(([name, value]) =>
      value === undefined ? '' : ` ${name}="${escaped(value, /[\t\n\r]/g)}"`,
    )
    const content = this.children.map((child) => (typeof child === 'string' ? escaped(child, /\r/g) : child.toString()))
    return `<${this.tag}${attributes.join('')}${content.length > 0 ? `>${content.join('')}</${this.tag}>` : '/>'}`
  }
}

const escaped = (text: string, spaces: RegExp): string =>
  escapeUTF8(text).replace(spaces, (space) => `&#${space.charCodeAt(0)};`)

export function parseXml(xml: string): Element {
  const open = [new Element('')]
  const parser = new SaxesParser({ xmlns: false, position: false })
  const add = (child: Element | string): unknown => open.at(-1)?.children.push(child)
  parser.on('opentag', ({ name, attributes }) => {
    const element = new Element(name, attributes)
    add(element)
    open.push(element)
  })
  parser.on('text', add)
  parser.on('cdata', add)
  parser.on('closetag', () => open.pop())
  parser.write(xml).close()
  const root = open[0]?.children.find((child) => typeof child !== 'string')
  if (!root) throw new Error('A part is empty.')
  return root
}
