/** Puts the lines of a walk together, so that they read as the page does and say nothing twice. */

import { describeScroll } from '../act/scrolling.ts'
import { type Edges, toBox, union } from '../dom/boxes.ts'
import { idOf } from '../dom/ids.ts'
import { encloses } from '../dom/members.ts'
import { textOf, tidy } from '../dom/names.ts'
import { type Line, lineOf } from './line.ts'

/** Text up to this long may be a label that takes a click, a hover or a drop, so it gets a ref. */
const SHORT_TEXT = 80
/** Pieces of text this close on one row are words of one sentence, though a flex box lays them out apart. */
const WORD_GAP = 10
const ICON_WIDTH = 100

function continues(last: Line, next: Line): boolean {
  const gap = next.box.x - (last.box.x + last.box.width)
  const areText = last.role === 'text' && next.role === 'text' && (last.id === undefined || next.id === undefined)
  return areText && gap >= -1 && gap < WORD_GAP && Math.abs(next.box.y - last.box.y) < last.box.height / 2
}

/** The lines of one parent. Neighbouring pieces of inline text become one line. */
export class LineList {
  readonly #lines: Line[] = []
  #text = ''
  #pieces: { edges: Edges; owner: Element | null; floating: boolean } | undefined

  addText(text: string, edges: Edges, owner: Element, floating: boolean): void {
    this.#text += text
    const pieces = this.#pieces
    this.#pieces = pieces
      ? {
          ...pieces,
          edges: union(pieces.edges, edges),
          owner: pieces.owner && encloses(pieces.owner, owner) ? pieces.owner : null,
        }
      : { edges, owner, floating }
  }

  addSpace(): void {
    this.#text += ' '
  }

  /** "2 days ago" cannot tell which of two is newer. */
  addExactTime(element: Element): void {
    const time = /^\d{4}-\d\d-\d\d.*/.exec(element.getAttribute('datetime') ?? '')?.[0]
    if (time && this.#pieces && !/\d{4}/.test(textOf(element))) this.#text += ` (${time})`
  }

  add(...lines: Line[]): void {
    this.endText()
    for (const line of lines) this.#push(line)
  }

  endText(): void {
    const value = tidy(this.#text)
    if (this.#pieces && /[^\s.,;:|()[\]·•/–—-]/.test(value)) {
      const { edges, owner, floating } = this.#pieces
      const isWhole =
        owner && value.length <= SHORT_TEXT && owner.childElementCount < 3 && textOf(owner, 2 * SHORT_TEXT) === value
      const id = isWhole ? idOf(owner) : undefined
      this.#push({ role: 'text', name: '', value, states: [], box: toBox(edges), children: [], floating, id })
    }
    this.#text = ''
    this.#pieces = undefined
  }

  done(): Line[] {
    this.endText()
    return this.#lines
  }

  #push(line: Line): void {
    const last = this.#lines.at(-1)
    if (last && continues(last, line)) {
      const box = {
        ...last.box,
        width: line.box.x + line.box.width - last.box.x,
        height: Math.max(last.box.height, line.box.height),
      }
      this.#lines.splice(-1, 1, { ...last, value: `${last.value} ${line.value}`, box, id: undefined })
      return
    }
    // An avatar or an icon says no more than the name that follows it.
    if (last?.role === 'img' && last.box.width < ICON_WIDTH && last.name === (line.name || line.value))
      this.#lines.pop()
    this.#lines.push(line)
  }
}

const namesIn = (lines: Line[]): string => lines.map(({ name, children }) => name || namesIn(children)).join('')

/** Whether something clickable holds nothing but controls, and so only listens for them. */
export function isOnlyControls({ name, children }: Line): boolean {
  return (
    children.length > 0 && (name === '' || namesIn(children).replaceAll(' ', '').includes(name.replaceAll(' ', '')))
  )
}

/** In a diagram, a text that has given a node its name needs no line of its own. */
export function withoutLabels(lines: Line[]): Line[] {
  const names = new Set(lines.map(({ name }) => name.replaceAll(' ', '')))
  return lines.filter(({ role, value }) => role !== 'text' || !names.has(value.replaceAll(' ', '')))
}

/** A group's line with its content under it, or the content alone where the group adds nothing. */
export function group(element: Element, role: string, children: Line[], scrolls: boolean): Line[] {
  const isTarget = scrolls || role === 'listbox' || role === 'application'
  if (!isTarget && children.length === 0) return []
  const line = lineOf(element, role)
  // A legend or a caption has given the group its name.
  if (children[0]?.role === 'text' && children[0].value === line.name && children.length > 1) children.shift()
  line.children = children
  if (scrolls) line.states.push(`scroller: ${describeScroll(element)}`)
  if (isTarget) return [line]

  const [first, ...rest] = children
  const isAnnouncement = /^(alert|alertdialog|dialog|status|tooltip)$/.test(role)
  if (first?.role === 'text' && (role === 'listitem' || (isAnnouncement && rest.length === 0))) {
    return [{ ...line, value: first.value, box: rest.length > 0 ? line.box : first.box, children: rest }]
  }
  if (!isAnnouncement && rest.length === 0 && line.name === '') return children
  return [{ ...line, id: isAnnouncement || line.name !== '' ? line.id : undefined }]
}
