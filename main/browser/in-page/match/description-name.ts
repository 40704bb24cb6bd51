/** Names a target. Unlike `nameOf`, the name stays the same when the target's value, icon or wrappers change. */

import type { Description } from '#shared/model/descriptions'
import { edgesOf, hasArea, overlaps } from '../dom/boxes.ts'
import { isDiagram, labelOnShape } from '../dom/diagrams.ts'
import { matches } from '../dom/members.ts'
import { nameOf, tidy } from '../dom/names.ts'
import { FIELD_ROLES, GROUP_ROLES, labelsOf, looksClickable, MEDIA_ROLES, roleOf } from '../dom/roles.ts'
import { contains, isSmall, lineage, parentOf, referredBy } from '../dom/tree.ts'
import { valueOf } from '../observe/line.ts'
import { CONTROL, INPUT_FIELD, isStable, joined, piecesOf, wordsOf } from './description-texts.ts'

const LONGEST_CAPTION = 80
const MOST_WRAPPERS = 8

export type Naming = Pick<Description, 'name' | 'nameFrom' | 'text'>

export function kindOf(element: Element): string {
  const role = roleOf(element)
  if (!/^(listitem|row|cell|img|heading|article|)$/.test(role)) return role
  const outer = getComputedStyle(parentOf(element) ?? element).cursor
  return looksClickable(element, getComputedStyle(element).cursor, outer) ? 'clickable' : role || 'text'
}

/** A dropdown made of plain elements, whose text may be its choice as well as its name. */
export function isChooser(element: Element): boolean {
  return matches(element, ':is([role=combobox], [aria-haspopup=listbox]):not(input, select, textarea)')
}

/** Whether the element is a link or a block that shows several texts. It is then identified as a row is. */
export function isOwnRow(element: Element): boolean {
  const role = roleOf(element)
  if (role === 'row') return true
  if (isDiagram(element)) return false
  const mayBe =
    /^(link|option|listitem|article|)$/.test(role) && !matches(element, `${INPUT_FIELD}, body, html, dd, [aria-label]`)
  return mayBe && piecesOf(element).filter(isStable).length > 1
}

/** The nearest text on one side, unless another control comes first. */
function textBeside(
  element: Element,
  side: 'previousSibling' | 'nextSibling',
): { text: string; isLabel: boolean } | undefined {
  for (const outer of [...lineage(element)].slice(0, MOST_WRAPPERS)) {
    if (matches(outer, 'td, th, li, dd, form, fieldset, dialog, body') && outer !== element) return undefined
    for (let node = outer[side]; node; node = node[side]) {
      if (node instanceof Text && /[\p{L}\p{N}]/u.test(node.data)) return { text: tidy(node.data), isLabel: false }
      if (!(node instanceof Element) || node.ariaHidden === 'true' || getComputedStyle(node).display === 'none')
        continue
      // A dropdown may draw its placeholder or its choice under its box.
      if (
        matches(element, 'input[role=combobox]') &&
        (overlaps(edgesOf(node), edgesOf(element)) || !hasArea(edgesOf(node))) &&
        !matches(node, 'label')
      )
        continue
      if (!isSmall(node, 12) || matches(node, CONTROL) || node.querySelector(CONTROL)) return undefined
      const text = wordsOf(node)
      const isLabel = matches(node, 'label, :has(label)') || outer.parentElement?.childElementCount === 2
      if (/[\p{L}\p{N}]/u.test(text)) return { text, isLabel }
    }
  }
  return undefined
}

/** What a person would take for the label of something that has none. */
function captionOf(element: Element, { mustBeLabel = false } = {}): string {
  const isTicked = /^(checkbox|radio|switch)$/.test(roleOf(element))
  const found = (isTicked ? textBeside(element, 'nextSibling') : undefined) ?? textBeside(element, 'previousSibling')
  if (!found || found.text.length > LONGEST_CAPTION) return ''
  return !mustBeLabel || found.isLabel || found.text.endsWith(':') ? found.text : ''
}

/** Some libraries move a `title` into an attribute of their own once the pointer has been there. */
function tooltipOf(element: Element): string {
  const names = element
    .getAttributeNames()
    .filter((name) => /^(title|data-(.*title|tip|tooltip|.*(tip|tippy)-content))$/.test(name))
  const tooltip = names.map((name) => tidy(element.getAttribute(name) ?? '')).find(Boolean) ?? ''
  return element.hasAttribute('accesskey') ? tooltip.replace(/\s*\[[^\]]+\]$/, '') : tooltip
}

function declaredName(element: Element, isField: boolean): string {
  const labels = referredBy(element, 'aria-labelledby').filter((label) => !isField || !contains(element, label))
  const name = tidy(labels.map(wordsOf).join(' ')) || tidy(element.getAttribute('aria-label') ?? '')
  const value = isField && name ? valueOf(element) : ''
  const before = value && name.endsWith(value) ? name.slice(0, -value.length) : ''
  return /\S[:,]? $/.test(before) ? before.replace(/[:,]? $/, '') : name
}

function firstOf(...sources: [Naming['nameFrom'], () => string][]): Naming {
  for (const [nameFrom, read] of sources) {
    const name = read()
    if (name) return { name, nameFrom }
  }
  return { name: '' }
}

function fieldNaming(element: Element): Naming {
  const label = tidy(labelsOf(element).map(wordsOf).join(' '))
  const declared = declaredName(element, true)
  const choice = isChooser(element) ? wordsOf(element) : ''
  if (declared && declared !== choice) return { name: declared, text: label }
  const naming = firstOf(
    ['label', () => label],
    ['placeholder', () => tidy(element.getAttribute('placeholder') ?? element.ariaPlaceholder ?? '')],
    ['tooltip', () => tooltipOf(element)],
    ['nearby', () => /^[^:]+(?=: )/.exec(choice)?.[0] ?? captionOf(element, { mustBeLabel: choice !== '' })],
  )
  return naming.nameFrom === 'placeholder' ? { ...naming, text: captionOf(element, { mustBeLabel: true }) } : naming
}

/** What a control shows and keeps from screen readers, unless that is an icon's ligature. */
function visualOnlyText(element: Element): string {
  const parts = [...element.querySelectorAll('span[aria-hidden=true]')]
  const isShown = (part: Element): boolean =>
    part.checkVisibility() && !/icon|symbol/i.test(getComputedStyle(part).fontFamily)
  return (
    parts
      .filter(isShown)
      .map(wordsOf)
      .find((words) => /\p{L}{2}/u.test(words)) ?? ''
  )
}

function ownNaming(element: Element, role: string): Naming {
  const pieces = piecesOf(element)
  const isOpener = matches(element, '[aria-haspopup]:not([aria-haspopup=false])')
  const words = element instanceof HTMLInputElement ? tidy(element.value) : joined(pieces)
  const shown = isOpener ? words.replace(/: .*/, '') : words
  const declared = declaredName(element, false)
  if (declared) return { name: declared, text: shown || visualOnlyText(element) }
  // A figure is known by what stands before it.
  const isFigure = role === '' && pieces.length > 0 && !pieces.some(isStable) && kindOf(element) === 'text'
  return firstOf(
    ['nearby', () => (isFigure ? captionOf(element) : '')],
    [undefined, () => (/[\p{L}\p{N}]/u.test(shown) ? shown : '')],
    ['nearby', () => tidy(labelOnShape(element)?.textContent ?? '')],
    ['tooltip', () => tooltipOf(element)],
    [undefined, () => (isSmall(element, 30) ? nameOf(element, role) : '')],
    ['nearby', () => (/^(checkbox|radio|switch)$/.test(role) ? captionOf(element) : '')],
  )
}

export function namingOf(element: Element): Naming {
  const role = roleOf(element)
  if (matches(element, 'body, html')) return { name: '' }
  // Its text is that of its nodes, which come and go.
  if (isDiagram(element)) return { name: declaredName(element, false) }
  if (FIELD_ROLES.has(role) || matches(element, INPUT_FIELD)) return fieldNaming(element)
  if (GROUP_ROLES.has(role) && !/^(listitem|article)$/.test(role)) return { name: nameOf(element, role) }
  if (MEDIA_ROLES.has(role)) return { name: nameOf(element, 'group') }
  return isOwnRow(element) ? { name: '' } : ownNaming(element, role)
}
