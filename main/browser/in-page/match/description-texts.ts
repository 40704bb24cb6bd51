/** An element's text in the pieces that a person sees: a line, a link, a badge. */

import { matches } from '../dom/members.ts'
import { tidy, UNRENDERED_TAGS } from '../dom/names.ts'
import { childrenOf, isSmall } from '../dom/tree.ts'
import { isVolatile } from './wording.ts'

const LONGEST_PIECE = 300
const MOST_PIECES = 24

export const HEADING = 'h1, h2, h3, h4, h5, h6, [role=heading]'
export const INPUT_FIELD = `input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), select, textarea,
  [contenteditable]:not([contenteditable=false]), [role=combobox], [role=textbox], [role=code], [aria-haspopup=listbox]`
export const CONTROL = `${INPUT_FIELD}, a[href], button, input:not([type=hidden]), summary, [onclick], [role=button], [role=link],
  [role=tab], [role=option], [role^=menuitem], [role=checkbox], [role=radio], [role=switch]`

const NOT_TEXT = `${INPUT_FIELD}, svg, iframe, [aria-hidden=true], [role=tooltip], [role=listbox], [aria-expanded] [role=menu],
  [role=treeitem] :is(ul, [role=group])`
const TIME = 'time, [datetime]'

export interface Piece {
  text: string
  /** The element in which it begins. */
  holder: Element
  /** A time or a badge, by its markup. */
  isAside: boolean
}

function isBadge(element: Element, { backgroundColor }: CSSStyleDeclaration): boolean {
  const isMarked = backgroundColor !== 'rgba(0, 0, 0, 0)' || matches(element, 'sup, [class*=badge], [class*=count]')
  return (
    isMarked &&
    matches(element, ':not(mark, a, button)') &&
    isSmall(element, 2) &&
    isVolatile(element.textContent.trim())
  )
}

function holdsWords(element: Element): boolean {
  return [...element.childNodes].some((node) => node instanceof Text && /\p{L}/u.test(node.data))
}

/** Cuts between words, so that the redactor can still recognise a secret in the text. */
function shortened(text: string): string {
  return text.length > LONGEST_PIECE ? text.slice(0, LONGEST_PIECE).replace(/\s*\S*$/, '') : text
}

/** The pieces of an element's text, without icons and without what its fields hold. */
export function piecesOf(root: Element, skips?: (element: Element, style: CSSStyleDeclaration) => boolean): Piece[] {
  const pieces: Piece[] = []
  let open: Piece | undefined
  const visit = (element: Element, isAside: boolean): void => {
    for (const child of childrenOf(element)) {
      if (pieces.length > MOST_PIECES) return
      if (child instanceof Text && open) open.text += child.data
      else if (child instanceof Text && child.data.trim())
        pieces.push((open = { text: child.data, holder: element, isAside }))
      if (!(child instanceof Element) || UNRENDERED_TAGS.has(child.localName) || matches(child, NOT_TEXT)) continue
      const style = getComputedStyle(child)
      if (style.display === 'none' || /^"?material (icons|symbols)/i.test(style.fontFamily) || skips?.(child, style))
        continue
      const isOwnAside = matches(child, TIME) || isBadge(child, style)
      const isApart =
        isOwnAside ||
        !/^(inline|contents)$/.test(style.display) ||
        child.localName === 'br' ||
        (child.localName === 'a' && !holdsWords(element))
      // In SVG, a wrapped line starts at a place of its own.
      if (open && matches(child, 'tspan[x]')) open.text += ' '
      if (isApart) open = undefined
      visit(child, isAside || isOwnAside)
      if (isApart) open = undefined
    }
  }
  visit(root, false)
  return pieces.map((piece) => ({ ...piece, text: shortened(tidy(piece.text)) })).filter(({ text }) => text !== '')
}

/** The pieces as one text, without times and badges unless those are all there is. */
export function joined(pieces: Piece[]): string {
  const main = pieces.filter(({ isAside }) => !isAside)
  return shortened((main.length > 0 ? main : pieces).map(({ text }) => text).join(' '))
}

export function wordsOf(element: Element): string {
  return joined(piecesOf(element))
}

export function isStable({ text, isAside }: Piece): boolean {
  return !isAside && !isVolatile(text)
}
