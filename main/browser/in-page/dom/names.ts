import { labelOfBody } from './diagrams.ts'
import { enclosing, matches } from './members.ts'
import { FIELD_ROLES, GROUP_ROLES, labelsOf, roleOf } from './roles.ts'
import { childrenOf, holdsOnlyText, referredBy } from './tree.ts'

/** Far more than an observation shows: the engine shortens text only after it has hidden the secrets in it. */
export const LONGEST_TEXT = 6000

const SHORT_LABEL = 50

export const UNRENDERED_TAGS = new Set(['script', 'style', 'noscript', 'template', 'head', 'datalist', 'defs', 'desc'])

/** Fields, and the list or the branches that a dropdown or a tree item has opened. */
const NO_PART_OF_TEXT =
  'select, textarea, input, iframe, [aria-expanded] :is([role=listbox], [role=menu]), [role=treeitem] :is(ul, [role=group])'

/** Collapses white space, and drops the invisible characters and private glyphs that icon fonts leave behind. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00ad\u200b\ufeff\p{Private_Use}]/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
}

function attribute(element: Element, name: string): string {
  const value = element.getAttribute(name)
  return value ? tidy(value) : ''
}

/** The text that an element shows, with its pictures' alternative texts and without what its fields hold. */
export function textOf(root: Element, limit = LONGEST_TEXT): string {
  if (holdsOnlyText(root)) return tidy(root.textContent).slice(0, limit)
  let text = ''
  const collect = (element: Element, isVisible: boolean): void => {
    for (const child of childrenOf(element)) {
      if (text.length > limit) return
      if (child instanceof Text && isVisible) text += child.data.replace(/\s+/g, ' ')
      if (!(child instanceof Element) || UNRENDERED_TAGS.has(child.localName)) continue
      if (matches(child, NO_PART_OF_TEXT)) continue
      const { display, visibility } = getComputedStyle(child)
      if (display === 'none' && child.localName !== 'title') continue
      const alternative = attribute(child, 'alt') || (child.textContent.trim() ? '' : attribute(child, 'aria-label'))
      const gap = alternative || child.localName === 'br' || !/^(inline|contents)$/.test(display) ? ' ' : ''
      text += gap + alternative
      collect(child, visibility === 'visible')
      text += gap
    }
  }
  collect(root, true)
  return tidy(text).slice(0, limit)
}

function buttonText(input: HTMLInputElement): string {
  if (input.type === 'image') return tidy(input.alt)
  if (input.type === 'submit' || input.type === 'reset')
    return tidy(input.value) || (input.type === 'submit' ? 'Submit' : 'Reset')
  return input.type === 'button' ? tidy(input.value) : ''
}

/** The element's tooltip, without the shortcut key that some sites append to it. */
function tooltipOf(element: Element): string {
  const title = attribute(element, 'title')
  return element.hasAttribute('accesskey') ? title.replace(/\s*\[[^\]]+\]$/, '') : title
}

function caption(element: Element): string {
  const child =
    matches(element, 'fieldset, table, svg') &&
    [...element.children].find((each) => matches(each, 'legend, caption, title'))
  return child ? tidy(child.textContent) : ''
}

const CONTROL = 'input, select, textarea, button, a[href], [tabindex], [role=combobox], [role=button]'

/** What a person would take for the label of a field that has none: the short text just before it, unless that is a control's. */
function textBefore(field: Element): string {
  let current: Element | null = field
  for (let level = 0; current && level < 3; level++, current = current.parentElement) {
    let sibling = current.previousSibling
    while (sibling && !sibling.textContent?.trim() && sibling.nodeName !== 'INPUT') sibling = sibling.previousSibling
    if (!sibling) continue
    if (
      sibling instanceof Element &&
      (matches(sibling, CONTROL) || sibling.querySelector(CONTROL) || !sibling.checkVisibility())
    )
      return ''
    const text = sibling instanceof Element ? textOf(sibling) : sibling instanceof Text ? tidy(sibling.data) : ''
    return text.length <= SHORT_LABEL ? text : ''
  }
  return ''
}

/** A field in a table is known by its column and its row: `Price, Desk lamp`. */
function placeInTable(field: Element): string {
  const cell = enclosing(field, 'td, th')
  const row = enclosing(cell, 'tr')
  const head = enclosing(cell, 'table')?.rows[0]
  if (!cell || !row || !head || head.querySelector('td')) return ''
  const column =
    head.cells.length === row.cells.length ? head.cells[[...row.cells].findIndex((each) => each === cell)] : undefined
  const subject = row === head ? 'all rows' : [...row.cells].map((each) => textOf(each, SHORT_LABEL)).find(Boolean)
  return [column && textOf(column, SHORT_LABEL), subject].filter(Boolean).join(', ')
}

/** The name that assistive technology would announce, else the best hint that a sighted person has. */
export function nameOf(element: Element, role = roleOf(element)): string {
  const isField = FIELD_ROLES.has(role) || matches(element, 'input, select')
  const hasOwnText = !isField && !GROUP_ROLES.has(role) && !/^(iframe|video|audio|canvas|embed)$/.test(role)
  return (
    tidy(
      referredBy(element, 'aria-labelledby')
        .map((label) => textOf(label))
        .join(' '),
    ) ||
    attribute(element, 'aria-label') ||
    (element instanceof HTMLInputElement ? buttonText(element) : '') ||
    tidy(
      labelsOf(element)
        .map((label) => textOf(label))
        .join(' '),
    ) ||
    attribute(element, 'alt') ||
    caption(element) ||
    (hasOwnText ? textOf(element) : '') ||
    tooltipOf(element) ||
    attribute(element, 'placeholder') ||
    attribute(element, 'aria-placeholder') ||
    (isField ? placeInTable(element) : '') ||
    (FIELD_ROLES.has(role) ? textBefore(element) : '')
  )
}

/** As `nameOf`, but the body of a diagram's node goes by its label, and the lines of that are set apart. */
export function shownNameOf(element: Element, role = roleOf(element)): string {
  const name = nameOf(element, role)
  if (!(element instanceof SVGElement)) return name
  const label = name === '' ? labelOfBody(element) : name === textOf(element) ? element : undefined
  if (!label) return name
  const lines = [...label.querySelectorAll('tspan:is([x], [y], [dy])')].map((line) => tidy(line.textContent))
  return lines.reduce((text, line) => tidy(text.replace(line, ` ${line}`)), textOf(label))
}

function iconOfFile(address: string): string {
  const name = /([\w-]+)\.(?:png|svg|gif|jpe?g|webp)\b/.exec(address.slice(0, 300))?.[1]
  return name ? `${name} icon` : ''
}

function iconInStyle(element: Element): string {
  const { content, backgroundImage, maskImage } = getComputedStyle(element)
  const icon = [content, backgroundImage, maskImage].map(iconOfFile).find(Boolean) ?? ''
  // An icon's hover variant belongs to the same control.
  return icon.replace(/[-_](hover|over|active) icon$/, ' icon')
}

/** For a control with no name: what its markup gives away, such as a tooltip, an icon's class or a link's address. */
export function hintOf(element: Element): string {
  for (const part of [element, ...element.querySelectorAll('svg, use, i, img, span')].slice(0, 6)) {
    const tooltip = part.getAttributeNames().find((name) => /^(title|data-.*(tooltip|title|tip).*)$/.test(name))
    if (tooltip && attribute(part, tooltip)) return attribute(part, tooltip)
    const icon = /(?:icon|\bfa|\bbi|\bmdi|lucide)-(?!solid|regular|only|button|btn)([a-z][\w-]+)/.exec(
      `${attribute(part, 'class')} ${attribute(part, 'href')}`,
    )
    if (icon) return `${icon[1]} icon`
  }
  const image = matches(element, 'img') ? element : element.querySelector('img')
  return (
    (image && iconOfFile(attribute(image, 'src'))) ||
    attribute(element, 'href').replace(/^(#|javascript:.*)$/, '') ||
    attribute(element, 'name') ||
    attribute(element, 'id') ||
    iconInStyle(element)
  )
}
