/** What a control says of itself: its words, its markup and where it leads. */

import type { SentValue } from '#shared/writes'
import { formOf, isSubmitButton, isTextEntry } from './forms.ts'
import { attributesOf, enclosing, matches } from './members.ts'
import { hintOf, nameOf, textOf, tidy } from './names.ts'
import { GROUP_ROLES, roleOf } from './roles.ts'
import { sentValues } from './sent-values.ts'
import { type Setting, settingOf } from './setting.ts'
import { shadowRootOf } from './tree.ts'

const LONGEST_WORDS = 1000
const MOST_PARTS = 6
const METHOD = /^(?:data-)?(?:hx-(post|put|patch|delete)|(?:turbo-)?method)$/
const SCRIPTED = /^(onclick|onmousedown|data-(url|remote|.*confirm.*|.*method)|(data-)?hx-(post|put|patch|delete))$/
const OPENER = `summary, [role=tab], [aria-expanded], [aria-haspopup]:not([aria-haspopup=false]), [popovertarget],
  [command=show-modal], [data-toggle=modal], [data-toggle=dropdown], [data-toggle=collapse], [data-bs-toggle=modal],
  [data-bs-toggle=dropdown], [data-bs-toggle=collapse], [aria-sort], [aria-sort] *`

/**
 * - `item`: a row, a card or plain text, whose words may be content rather than a command.
 * - `field`: Enter in a field. `beside`: a button that a script may or may not press for that Enter.
 * - `erase`: the Delete key outside a field. `drop`: something is dropped on it.
 */
export type ControlKind = 'button' | 'toggle' | 'option' | 'item' | 'field' | 'beside' | 'erase' | 'drop'

/** An element that an action sets off, and how, where the element alone does not say. */
export interface Trigger {
  element: Element
  as?: ControlKind
  words?: string
  submits?: boolean
}

export interface Control {
  kind: ControlKind
  control: string
  /** Its other names: what it shows where its label differs, and its tooltip. */
  aliases: string[]
  /** What its markup gives away: classes, icons, ids and names. For an option, those of its list. */
  markup: string
  leadsTo: string | null
  /** Of the request that it makes, in lower case. Null when only a script knows. */
  method: string | null
  submits: boolean
  isPlainLink: boolean
  /** It declares that it opens a menu, a panel or a dialog, or that it sorts. */
  isOpener: boolean
  setting: Setting
  values: SentValue[]
  unseen: Record<string, string>
}

function kindOf(element: Element): ControlKind {
  const role = roleOf(element)
  if (/^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/.test(role)) return 'toggle'
  if (role === 'option') return 'option'
  return /^(button|link|menuitem)$/.test(role) || matches(element, 'a, area, label') ? 'button' : 'item'
}

function wordsOf(element: Element, kind: ControlKind): string {
  const role = roleOf(element)
  if (matches(element, 'body, html')) return ''
  const name =
    nameOf(element, role) || (GROUP_ROLES.has(role) && kind !== 'field' ? textOf(element, LONGEST_WORDS) : '')
  return name.slice(0, LONGEST_WORDS)
}

/** The element and the first few inside it, such as its icon. */
function partsOf(element: Element): Element[] {
  const inside = [...(shadowRootOf(element)?.children ?? [])]
  const all = element.getElementsByTagName('*')
  // Whatever has many parts is a container, and their markup is theirs alone.
  return [element, ...(all.item(MOST_PARTS * 2) ? [] : [...all, ...inside].slice(0, MOST_PARTS))]
}

function attributeWords(parts: Element[], names: RegExp): string[] {
  return parts.flatMap((part) =>
    attributesOf(part)
      .filter(({ name }) => names.test(name))
      .map(({ value }) => tidy(value).slice(0, LONGEST_WORDS)),
  )
}

function markupOf(element: Element, kind: ControlKind): string {
  const list = enclosing(element, 'select')
  if (list) return [nameOf(list), list.name, list.id].join(' ')
  if (isTextEntry(element)) return attributeWords([element], /^(class|id|name|placeholder|enterkeyhint)$/).join(' ')
  const parts = partsOf(element)
  const own = attributeWords(parts, /^(class|id|name|icon|data-(icon|action|testid|lucide)|onclick)$/)
  const pictures = attributeWords(
    parts.filter((part) => matches(part, 'use, img, input')),
    /^(src|href|xlink:href)$/,
  )
  const value = kind === 'button' ? (element.getAttribute('value') ?? '') : ''
  return [
    ...own,
    ...pictures.map((address) => (address.startsWith('data:') ? '' : address.split('/').at(-1))),
    value,
  ].join(' ')
}

function absolute(address: string): string | null {
  return URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI).href : null
}

function isRealAddress(href: string): boolean {
  if (/^\s*(javascript:|#!?\s*$|$)/i.test(href)) return false
  return !/^#[^/!]/.test(href) || document.getElementById(href.slice(1)) !== null
}

function requestOf(element: Element, submits: boolean): Pick<Control, 'leadsTo' | 'method' | 'isPlainLink'> {
  const declared = attributesOf(element).find(({ name }) => METHOD.test(name))
  const verb = declared && METHOD.exec(declared.name)?.[1]
  const href = matches(element, 'a, area') ? element.getAttribute('href') : null
  const link = href !== null && isRealAddress(href) ? href : null
  const form = submits ? formOf(element) : null
  if (!form || verb) {
    const address = (verb ? declared.value : null) ?? element.getAttribute('data-url') ?? link
    const isScripted = roleOf(element) === 'button' || element.getAttributeNames().some((name) => SCRIPTED.test(name))
    return {
      leadsTo: address === null ? null : absolute(address),
      method: verb ?? declared?.value.toLowerCase() ?? (link === null ? null : 'get'),
      isPlainLink: link !== null && !isScripted,
    }
  }
  const action = element.getAttribute('formaction') ?? form.getAttribute('action')
  const method =
    form.querySelector<HTMLInputElement>('input[name=_method]')?.value ??
    element.getAttribute('formmethod') ??
    form.getAttribute('method')
  return {
    leadsTo: absolute(action || location.href),
    method: method?.toLowerCase() ?? (action ? 'get' : null),
    isPlainLink: false,
  }
}

export function describeControl({ element, as, words, submits = isSubmitButton(element) }: Trigger): Control {
  const kind = as ?? kindOf(element)
  const name = words ?? wordsOf(element, kind)
  const isPressed = kind === 'button' || kind === 'beside' || kind === 'drop' || kind === 'item'
  const shown = kind === 'button' || kind === 'beside' ? textOf(element, LONGEST_WORDS) : ''
  const tooltips =
    isPressed && !isTextEntry(element)
      ? attributeWords(partsOf(element), /^(title|aria-label|data-.*(tooltip|title|tip|confirm).*)$/)
      : []
  const request = requestOf(element, submits)
  const { setting, fields } = settingOf(element, request.isPlainLink)
  return {
    kind,
    control: name || (kind === 'button' ? hintOf(element) : ''),
    aliases: [...new Set([shown, ...tooltips])].filter((alias) => alias !== '' && alias !== name),
    markup: markupOf(element, kind).slice(0, LONGEST_WORDS),
    ...request,
    submits,
    isOpener: !submits && matches(element, OPENER),
    setting,
    ...sentValues(element, fields, setting),
  }
}
