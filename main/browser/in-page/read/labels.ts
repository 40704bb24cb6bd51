/** What a person would take for the label of a value. */

import { enclosing, matches } from '../dom/members.ts'
import { tidy, UNRENDERED_TAGS } from '../dom/names.ts'
import { labelsOf } from '../dom/roles.ts'
import { isSmall, lineage, referredBy } from '../dom/tree.ts'
import { namingOf } from '../match/description-name.ts'
import { CONTROL, HEADING, INPUT_FIELD, piecesOf, wordsOf } from '../match/description-texts.ts'
import { isVolatile } from '../match/wording.ts'
import { splitAtLabel } from './card-fields.ts'
import { isDrawn } from './markup.ts'

const LONGEST_LABEL = 60
const MOST_WRAPPERS = 5
const LARGEST_LABEL = 12
/** What no longer holds, as the old price beside the new one. */
export const STRUCK_OUT = 'del, s, strike'
export const LABEL = 'dt, th, label, legend, [role=rowheader]'

export interface Label {
  text: string
  /** Markup or a colon makes it a label. Otherwise it only stands beside the value, and may be a value itself. */
  isSure: boolean
  /** It is the beginning of the element's own text. */
  isInside?: true
}

export const isFigure = (text: string): boolean => /\d/.test(text) && (isVolatile(text) || !/\p{L}{4}/u.test(text))

function labelOfText(written: string, isTied: boolean): Label | undefined {
  const isSure = isTied || /[:：]$/.test(written)
  const text = written.replace(/\s*[:：]$/, '').replace(/\b(as of|as at|on|at|for|since|until) .*\d.*/i, '$1 [any]')
  const isLabel = /\p{L}/u.test(text) && text.length <= LONGEST_LABEL && (isSure || !/: |\d{3}/.test(text))
  return isLabel ? { text, isSure } : undefined
}

/** Undefined if the node says nothing, and null if what it says is no label. */
function labelAt(node: Node): Label | null | undefined {
  if (node instanceof Text)
    return /[\p{L}\p{N}]/u.test(node.data) ? (labelOfText(tidy(node.data), false) ?? null) : undefined
  if (!(node instanceof Element) || UNRENDERED_TAGS.has(node.localName) || !isDrawn(node)) return undefined
  if (!isSmall(node, LARGEST_LABEL) || matches(node, INPUT_FIELD)) return null
  if (matches(node, `button, [role=button], ${STRUCK_OUT}`)) return undefined
  const pieces = piecesOf(node, (each) => matches(each, 'button, [role=button]'))
  const [first] = pieces.filter(
    ({ text }) => /[\p{L}\p{N}]/u.test(text) && !(/\d \p{L}/u.test(text) && isVolatile(text)),
  )
  if (!first) return pieces.some(({ text }) => isFigure(text)) ? null : undefined
  // The page's title names the record on show.
  const heading = enclosing(first.holder, HEADING)
  if (heading && (heading.localName === 'h1' || document.title.includes(first.text)) && first.text.includes(' '))
    return null
  if (pieces.length > 1 && !heading && !matches(node, LABEL)) return null
  return labelOfText(first.text, matches(node, `${LABEL}, td:first-child`)) ?? null
}

function nearest(element: Element, side: 'previousSibling' | 'nextSibling'): Label | null | undefined {
  for (let node = element[side]; node; node = node[side]) {
    const isOtherDefinition = matches(element, 'dd') && node instanceof Element && matches(node, 'dd')
    const label = isOtherDefinition ? undefined : labelAt(node)
    if (label !== undefined) return label
  }
  return undefined
}

/** The text before it, or, on a tile that shows a figure over its caption, the text after it. */
function labelBeside(element: Element, text: string): Label | undefined {
  for (const outer of [...lineage(element)].slice(0, MOST_WRAPPERS)) {
    if (outer !== element && matches(outer, 'body, main, li, tr, form, dialog, section, article')) break
    const before = nearest(outer, 'previousSibling')
    if (before !== undefined) return before ?? undefined
    const after = nearest(outer, 'nextSibling')
    const isUnit = !after || after.text.length < 4 || isVolatile(`1 ${after.text}`)
    const isCaption =
      after && !after.isSure && (isFigure(text) || text === '') && (!isUnit || !matches(outer, 'span, b, strong'))
    if (isCaption) return after
  }
  return undefined
}

export function labelOf(element: Element, text: string): Label | undefined {
  const declared = [...referredBy(element, 'aria-labelledby'), ...labelsOf(element)].map(wordsOf).join(' ')
  const tied = matches(element, `${INPUT_FIELD}, input`) ? namingOf(element).name : declared
  if (tied) return labelOfText(tied, true)
  if (enclosing(element, HEADING) && !/\d/.test(text)) return undefined
  const beside = labelBeside(element, text)
  const inside = beside?.isSure || enclosing(element, `${HEADING}, ${CONTROL}`) ? undefined : splitAtLabel(text)
  const own = inside && !text.includes('\n') && labelOfText(inside.label, true)
  return own ? { ...own, isInside: true } : enclosing(element, 'h1') && !isFigure(text) ? undefined : beside
}
