/**
 * Copies a document at the moment when it prints. A page counts on `print()` to block: straight after it, many close
 * their window, remove their frame or put their body back.
 */

import { signal } from '../dom/signal.ts'
import { shadowRootOf } from '../dom/tree.ts'
import { PRINT_EVENT } from '../page-world/world-events.ts'

/** It has no window, so nothing that is made in it loads or runs. */
let inert: Document | undefined

const create = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag] =>
  (inert ??= document.implementation.createHTMLDocument()).createElement(tag)

/** `instanceof` would fail for a node of another window. */
const is = <Tag extends keyof HTMLElementTagNameMap>(node: Node, tag: Tag): node is HTMLElementTagNameMap[Tag] =>
  node.nodeName.toLowerCase() === tag
const isElement = (node: Node | undefined): node is Element => node?.nodeType === Node.ELEMENT_NODE

/** Scripts add rules that the element's text does not have. */
function styleOf(sheet: CSSStyleSheet): HTMLStyleElement {
  const textContent = Array.from(sheet.cssRules, ({ cssText }) => cssText).join('\n')
  return Object.assign(create('style'), { textContent, media: sheet.media.mediaText })
}

/** Undefined for one that holds another site's picture. */
function pixelsOf(source: HTMLCanvasElement | HTMLImageElement): string | undefined {
  const { width, height } = is(source, 'img') ? { width: source.naturalWidth, height: source.naturalHeight } : source
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  try {
    canvas.getContext('2d')?.drawImage(source, 0, 0)
    return canvas.toDataURL()
  } catch {
    return undefined
  }
}

/** Writes into the copy what markup does not hold. */
function withState(original: Element, copy: Element): Element {
  if (is(original, 'input')) {
    copy.setAttribute('value', original.type === 'password' ? '' : original.value)
    copy.toggleAttribute('checked', original.checked)
  }
  if (is(original, 'textarea')) copy.textContent = original.value
  if (is(original, 'option')) copy.toggleAttribute('selected', original.selected)
  if (is(original, 'img') && original.src.startsWith('blob:')) copy.setAttribute('src', pixelsOf(original) ?? '')
  if (is(original, 'iframe') && original.contentDocument)
    copy.setAttribute('srcdoc', markupOf(original.contentDocument))
  if (!is(original, 'canvas')) return copy
  const picture = create('img')
  for (const name of copy.getAttributeNames())
    picture.setAttributeNode(copy.getAttributeNode(name)?.cloneNode() as Attr)
  return Object.assign(picture, { src: pixelsOf(original) ?? '' })
}

function copyOf(node: Node): Node[] {
  if (/^(script|noscript|base|meta)$/i.test(node.nodeName)) return []
  if (is(node, 'style') && node.sheet) return [styleOf(node.sheet)]
  const copy = create('div').ownerDocument.importNode(node)
  if (!isElement(node) || !isElement(copy)) return [copy]
  const root = shadowRootOf(node)
  if (root) {
    const template = create('template')
    template.setAttribute('shadowrootmode', 'open')
    template.content.append(...[...root.childNodes].flatMap(copyOf), ...root.adoptedStyleSheets.map(styleOf))
    copy.appendChild(template)
  }
  for (const child of [...node.childNodes].flatMap(copyOf)) copy.appendChild(child)
  return [withState(node, copy)]
}

function markupOf({ documentElement, baseURI, compatMode, adoptedStyleSheets }: Document): string {
  const [html] = copyOf(documentElement)
  if (!isElement(html)) return ''
  html.querySelector('head')?.prepend(Object.assign(create('base'), { href: baseURI }))
  html.append(...adoptedStyleSheets.map(styleOf))
  return `${compatMode === 'CSS1Compat' ? '<!doctype html>' : ''}${html.outerHTML}`
}

/** Cancelling the event says that the copy has been made. */
function print(event: Event): void {
  const printed = ((event as FocusEvent).relatedTarget as Node | null)?.ownerDocument
  const title = printed?.title || document.title
  if (printed && signal({ kind: 'print', title, html: markupOf(printed) })) event.preventDefault()
}

export function watchPrinting(): void {
  addEventListener(PRINT_EVENT, print)
}
