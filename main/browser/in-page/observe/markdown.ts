/** The rendered content as Markdown. Converters that take HTML would miss shadow roots and include what is hidden. */

import { edgesOf, hasArea, overlaps, viewport } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { tidy, UNRENDERED_TAGS } from '../dom/names.ts'
import { childrenOf, isFrame } from '../dom/tree.ts'
import { isSecretField } from '../secrets/fields.ts'
import { valueOf } from './line.ts'

const DEEPEST = 600

/** Stands around a frame's id until the engine puts that frame's content there. No text of a page's can hold it. */
const FRAME_MARK = `<frame${Math.random()}>`
/** Protects the white space of code and list indents from being collapsed. */
const KEPT_SPACE = '\x01'
const KEPT_BREAK = '\x02'

const block = (text: string): string => (text.trim() ? `\n\n${text.trim()}\n\n` : '')
const verbatim = (text: string): string => text.replaceAll(' ', KEPT_SPACE).replaceAll('\n', KEPT_BREAK)
const fenced = (text: string): string => block(`\`\`\`\n${verbatim(text.trimEnd())}\n\`\`\``)

function isShown(element: Element, { display, opacity, overflow }: CSSStyleDeclaration): boolean {
  if (display === 'contents') return true
  if (opacity === '0' || !element.checkVisibility()) return false
  if (matches(element, 'html, body')) return true
  if (element.getAttribute('aria-hidden') === 'true' && !overlaps(edgesOf(element), viewport())) return false
  return overflow !== 'hidden' || hasArea(edgesOf(element))
}

function table(element: HTMLTableElement, depth: number): string {
  const rows = [...element.rows]
    .filter((row) => row.checkVisibility())
    .map(({ cells }) => [...cells].map((cell) => tidy(convert(cell, depth)).replaceAll('|', '\\|')))
  const [head = [], ...body] = rows
  const lines = [head, head.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`)
  return block(element.caption ? convert(element.caption, depth) : '') + block(lines.join('\n'))
}

function field(element: Element, asItIs: (text: string) => string): string {
  if (isSecretField(element)) return element.value ? ' [filled] ' : ''
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type))
    return element.checked ? '[x] ' : '[ ] '
  return element instanceof HTMLTextAreaElement ? asItIs(element.value) : ` ${valueOf(element)} `
}

/** With `isPlain`, it adds no marks, and only breaks the lines. */
function convert(element: Element, depth: number, isPlain = false): string {
  const tag = element.localName
  if (UNRENDERED_TAGS.has(tag) || depth > DEEPEST) return ''
  if (tag === 'br') return '\n'
  const style = getComputedStyle(element)
  if (!isShown(element, style)) return ''
  if (isFrame(element)) return block(`${FRAME_MARK}${idOf(element)}${FRAME_MARK}`)
  const asItIs = isPlain ? verbatim : fenced
  if (matches(element, 'input, textarea, select')) return field(element, asItIs)
  if (element instanceof HTMLPreElement) return asItIs(element.innerText)
  if (!isPlain) {
    if (element instanceof HTMLImageElement) return element.alt ? `![${tidy(element.alt)}]` : ''
    if (element instanceof HTMLTableElement && !element.querySelector('table')) return table(element, depth + 1)
    if (tag === 'hr') return block('---')
  }

  const showsText =
    style.visibility === 'visible' &&
    style.fontSize !== '0px' &&
    !(element instanceof HTMLDetailsElement && !element.open)
  let inner = ''
  for (const child of childrenOf(element)) {
    if (child instanceof Element) inner += convert(child, depth + 1, isPlain)
    else if (child instanceof Text && showsText) inner += child.data.replace(/[\s\p{Cc}]+/gu, ' ')
  }
  if (inner.trim() === '') return inner
  const isInline = style.display.startsWith('inline') || style.display === 'contents'
  if (isPlain) return isInline ? inner : style.display === 'table-cell' ? `${inner} ` : `\n${inner.trim()}\n`

  if (/^h[1-6]$/.test(tag)) return block(`${'#'.repeat(Number(tag[1]))} ${tidy(inner)}`)
  if (element instanceof HTMLAnchorElement && /^(https?|mailto):/.test(element.href)) {
    const isSameSite = element.origin === location.origin
    return `[${tidy(inner)}](${isSameSite ? element.href.slice(element.origin.length) : element.href})`
  }
  if (tag === 'li') {
    const list = element.parentElement
    const marker = list instanceof HTMLOListElement ? `${list.start + [...list.children].indexOf(element)}.` : '-'
    return `\n${marker} ${inner.trim().replace(/\s*\n\s*/g, `\n${KEPT_SPACE.repeat(marker.length + 1)}`)}`
  }
  if (tag === 'blockquote') return block(inner.trim().replace(/^/gm, '> '))
  if (tag === 'code') return `\`${inner}\``
  if (tag === 'strong' || tag === 'b') return inner.replace(/\S(.*\S)?/s, '**$&**')
  if (tag === 'del' || tag === 's') return inner.replace(/\S(.*\S)?/s, '~~$&~~')
  return isInline ? inner : block(inner)
}

/** Pieces of Markdown, with the ids of frames between them. */
export function markdown(id: number | null, isPlain = false): (string | number)[] {
  return convert(id === null ? document.documentElement : elementOf(id), 0, isPlain)
    .replace(/ *\n */g, '\n')
    .replace(/ {2,}/g, ' ')
    .replace(/\n{2,}/g, isPlain ? '\n' : '\n\n')
    .replaceAll(KEPT_SPACE, ' ')
    .replaceAll(KEPT_BREAK, '\n')
    .split(FRAME_MARK)
    .map((piece, index) => (index % 2 === 1 ? Number(piece) : piece))
}
