import { isDisplayed } from '../dom/boxes.ts'
import { matches } from '../dom/members.ts'
import { hintOf, LONGEST_TEXT, nameOf, textOf, tidy } from '../dom/names.ts'
import { queryDeep } from '../dom/tree.ts'
import { isSecretField } from '../secrets/fields.ts'

const FOOTER = 'footer, [role=contentinfo]'
const FIELD = 'input, textarea, select, [role=textbox], [role=searchbox], [role=combobox], [contenteditable=true]'
const LISTED = `button, a, h1, h2, [role=button], [role=link], [role=tab], ${FIELD}, ${FOOTER}`

export interface Landmark {
  tag: string
  text: string
  isFooter: boolean
}

function typedInto(element: Element): string {
  if (element instanceof HTMLTextAreaElement) return element.value
  const takesText = element instanceof HTMLInputElement && /^(text|search|email|url|tel|number)$/.test(element.type)
  const value = takesText ? element.value : ''
  return value && !isSecretField(element) ? value : ''
}

function wordsOf(element: Element): string {
  const name = nameOf(element) || (matches(element, 'h1, h2') ? '' : hintOf(element))
  return [name, tidy(typedInto(element).slice(0, LONGEST_TEXT))].filter(Boolean).join(' = ')
}

/** The first controls, main headings and footers that the document displays, on the screen or off it. */
export function landmarks(most: number): Landmark[] {
  const found: Landmark[] = []
  for (const element of queryDeep(LISTED)) {
    if (found.length >= most) break
    if (!isDisplayed(element)) continue
    const isFooter = matches(element, FOOTER)
    const text = isFooter ? textOf(element) : wordsOf(element)
    if (text || matches(element, FIELD)) found.push({ tag: element.localName, text, isFooter })
  }
  return found
}
