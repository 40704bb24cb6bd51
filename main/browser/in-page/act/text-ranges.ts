/** A field's text as one string, and the selection of a part of it by its place in that string. */

import { elementOf } from '../dom/ids.ts'

/** A place in the DOM, as a range takes it. */
type Boundary = [node: Node, offset: number]

interface Character {
  value: string
  start: Boundary
  end: Boundary
}

const isNative = (field: Element): field is HTMLInputElement | HTMLTextAreaElement =>
  field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement

/** An editor's text as it is drawn: white space that collapses counts once, and each block ends its line. */
function charactersIn(editor: Element): Character[] {
  const characters: Character[] = []
  const endLine = (): void => {
    if (characters.at(-1)?.value === ' ') characters.pop()
    const last = characters.at(-1)
    if (last && last.value !== '\n') characters.push({ value: '\n', start: last.end, end: last.end })
  }
  const addText = (node: Text, collapses: boolean): void => {
    for (const [offset, unit] of node.data.split('').entries()) {
      const isCollapsed = collapses && /[ \t\r\n]/.test(unit)
      if (/[\u200b\ufeff]/.test(unit) || (isCollapsed && /[ \n]/.test(characters.at(-1)?.value ?? '\n'))) continue
      const value = isCollapsed || unit === '\u00a0' ? ' ' : unit
      characters.push({ value, start: [node, offset], end: [node, offset + 1] })
    }
  }
  const visit = (element: Element): void => {
    const { display, whiteSpace } = getComputedStyle(element)
    if (display === 'none') return
    const isBlock = !/^(inline|contents)/.test(display)
    if (isBlock) endLine()
    for (const [index, child] of [...element.childNodes].entries()) {
      if (child instanceof Text) addText(child, /^(normal|nowrap)$/.test(whiteSpace))
      else if (child instanceof HTMLBRElement)
        characters.push({ value: '\n', start: [element, index], end: [element, index] })
      else if (child instanceof Element) visit(child)
    }
    if (isBlock) endLine()
  }
  visit(editor)
  return characters.at(-1)?.value === '\n' ? characters.slice(0, -1) : characters
}

export function editableText(id: number): string {
  const field = elementOf(id)
  if (isNative(field)) return field.value
  return charactersIn(field)
    .map(({ value }) => value)
    .join('')
}

/** False for a field that has no selection to set, such as one for a number. */
export function selectRange(id: number, from: number, to: number): boolean {
  const field = elementOf(id)
  if (isNative(field)) {
    if (field.selectionStart !== null) field.setSelectionRange(from, to)
    return field.selectionStart !== null
  }
  const characters = charactersIn(field)
  const before = characters[to - 1]
  // Text that is added takes the format of what it follows, unless it begins a line.
  const end = (before?.value === '\n' ? undefined : before?.end) ?? characters[to]?.start ?? before?.end ?? [field, 0]
  const start = from === to ? end : (characters[from]?.start ?? end)
  getSelection()?.setBaseAndExtent(...start, ...end)
  return true
}
