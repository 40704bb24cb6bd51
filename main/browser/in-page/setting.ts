/** What the form, the dialog or the page around a control says, and which fields it has. */

import { isDisplayed } from './boxes.ts'
import { dialogAround, formOf, isCompact, isTextEntry, nearbyScopes } from './forms.ts'
import { enclosing, matches } from './members.ts'
import { nameOf, textOf, tidy, UNRENDERED_TAGS } from './names.ts'
import { isEditor, roleOf } from './roles.ts'
import { isSecretField } from './secrets.ts'
import { childrenOf, contains, lineage, queryDeep, referredBy } from './tree.ts'

const FIELD = `input, select, textarea, [contenteditable]:not([contenteditable=false]), [role=textbox], [role=checkbox],
  [role=switch], [role=radio], [role=combobox]`
/** A long table has one in every row. */
const UNTICKED = 'td > input[type=checkbox]:not(:checked, [checked])'
const HEADING = 'h1, h2, h3, h4, [role=heading]'
const NO_PROSE =
  'button, select, textarea, label, nav, footer:not(dialog *), [role=button], [role=menu], [contenteditable]'
const LONGEST_PROSE = 1500
const MOST_NODES = 1500
const MOST_FIELDS = 60
/** Less text than this beside a control does not yet say what the control is about. */
const SHORT_PROSE = 20

export interface Field {
  type: 'text' | 'lines' | 'search' | 'secret' | 'choice' | 'tick' | 'file' | 'hidden'
  label: string
  /** Its name, id, input type and autocomplete hint. */
  markup: string
  /** The option that is chosen, or the value of a hidden field that is a short word. */
  choice: string
  isFilled: boolean
  isChanged: boolean
}

export interface Setting {
  /** `page`: neither a form nor a dialog, but whatever lies near. */
  kind: 'form' | 'dialog' | 'page'
  heading: string
  /** Without the words of controls and fields. */
  text: string
  fields: Field[]
  /** As the page declares it, such as `pt-BR`. */
  language: string
}

function proseOf(scope: Element, control: Element): string {
  let text = ''
  let visited = 0
  const collect = (element: Element): void => {
    for (const child of childrenOf(element)) {
      if (text.length > LONGEST_PROSE || visited++ > MOST_NODES) return
      if (child instanceof Text) text += child.data.replace(/\s+/g, ' ')
      if (!(child instanceof Element) || UNRENDERED_TAGS.has(child.localName) || matches(child, NO_PROSE)) continue
      const { display, position } = getComputedStyle(child)
      // A banner that floats over the page is not about this control.
      if (position === 'fixed' && !contains(child, control)) continue
      // A link within a sentence is part of it, and one that stands alone is a control.
      if (display === 'none' || (child.localName === 'a' && !child.previousSibling?.nodeValue?.trim())) continue
      const gap = display === 'inline' && child.localName !== 'br' ? '' : ' '
      text += gap
      collect(child)
      text += gap
    }
  }
  collect(scope)
  return tidy(text).slice(0, LONGEST_PROSE)
}

/** The last heading before the control within its scope, or else the one just before the scope. */
function headingOf(control: Element, scope: Element, isDialog: boolean): string {
  const named =
    referredBy(scope, 'aria-labelledby')
      .map((label) => textOf(label))
      .join(' ') || scope.getAttribute('aria-label')
  if (named) return tidy(named)
  const inner = [...scope.querySelectorAll(HEADING)].slice(0, MOST_FIELDS).filter(isDisplayed)
  const own = isDialog
    ? inner[0]
    : inner.findLast((each) => each.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING)
  if (own || isDialog) return own ? textOf(own, LONGEST_PROSE) : ''
  for (const outer of [...lineage(scope)].slice(0, 3)) {
    for (
      let before = outer.previousElementSibling, count = 0;
      before && count < 4;
      before = before.previousElementSibling, count++
    ) {
      if (matches(before, 'form, section, nav') || before.querySelector('form')) return ''
      if (matches(before, HEADING) && isDisplayed(before)) return textOf(before, LONGEST_PROSE)
    }
  }
  return ''
}

function typeOf(field: Element): Field['type'] {
  const role = roleOf(field)
  if (matches(field, 'input[type=hidden]')) return 'hidden'
  if (matches(field, 'input[type=file]')) return 'file'
  if (/^(checkbox|radio|switch)$/.test(role)) return 'tick'
  if (!isTextEntry(field)) return 'choice'
  if (role === 'searchbox') return 'search'
  const isSecret: boolean = isSecretField(field)
  return isSecret ? 'secret' : field instanceof HTMLInputElement ? 'text' : 'lines'
}

/** What a field holds, in the words that the page shows for it. Empty for a box that is not ticked. */
export function contentOf(field: Element): string {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ label }) => tidy(label)).join(', ')
  if (field instanceof HTMLTextAreaElement) return field.value
  if (field instanceof HTMLInputElement) {
    if (field.type === 'file') return [...(field.files ?? [])].map(({ name }) => name).join(', ')
    return /^(checkbox|radio)$/.test(field.type) ? (field.checked ? 'Yes' : '') : field.value
  }
  if (field.hasAttribute('aria-checked')) return field.getAttribute('aria-checked') === 'true' ? 'Yes' : ''
  return isEditor(field) ? field.innerText.trim() : textOf(field)
}

export function isChanged(field: Element): boolean {
  if (field instanceof HTMLSelectElement) {
    const isFirstByDefault = !field.multiple && field.selectedIndex === 0 && !field.querySelector('[selected]')
    return !isFirstByDefault && [...field.options].some(({ selected, defaultSelected }) => selected !== defaultSelected)
  }
  if (field instanceof HTMLInputElement && /^(checkbox|radio)$/.test(field.type))
    return field.checked !== field.defaultChecked
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)
    return field.value !== field.defaultValue
  return contentOf(field) !== ''
}

function describeField(field: Element): Field {
  const type = typeOf(field)
  const content = contentOf(field)
  const legend = type === 'tick' ? enclosing(field, 'fieldset')?.querySelector('legend')?.textContent : ''
  const word = type === 'hidden' && /^[a-z_-]{2,30}$/i.test(content) ? content : ''
  return {
    type,
    label: type === 'hidden' ? '' : nameOf(field).slice(0, 200),
    markup: [...['name', 'id', 'autocomplete', 'type'].map((name) => field.getAttribute(name)), legend?.slice(0, 200)]
      .filter(Boolean)
      .join(' '),
    choice: type === 'choice' ? content.slice(0, 200) : word,
    isFilled: content !== '',
    isChanged: isChanged(field),
  }
}

const isField = (element: Element): boolean =>
  matches(element, FIELD) && !matches(element, '[type=submit], [type=image], [type=reset], [type=button]:not([role])')

function fieldsIn(scope: Element): Element[] {
  const inside = isCompact(scope)
    ? queryDeep(FIELD, scope)
    : [...scope.querySelectorAll(`:is(${FIELD}):not(${UNTICKED})`)]
  const id = scope instanceof HTMLFormElement && scope.getAttribute('id')
  const joined = id ? (scope.getRootNode() as ParentNode).querySelectorAll(`[form="${CSS.escape(id)}"]`) : []
  return [...new Set([...inside, ...joined])].filter(isField)
}

/** In a long form, those that were touched say the most. */
function tellingFields(fields: Element[]): Element[] {
  if (fields.length <= MOST_FIELDS) return fields
  const touched = fields.filter(isChanged)
  return [
    ...new Set([
      ...touched.slice(0, MOST_FIELDS / 2),
      ...touched.slice(-MOST_FIELDS / 2),
      ...fields.slice(0, MOST_FIELDS / 2),
    ]),
  ]
}

/** Also returns the fields themselves. A plain link sends none, so its setting is not looked at. */
export function settingOf(control: Element, isPlainLink: boolean): { setting: Setting; fields: Element[] } {
  const language = enclosing(control, '[lang]')?.getAttribute('lang') ?? document.documentElement.lang
  if (isPlainLink) return { setting: { kind: 'page', heading: '', text: '', fields: [], language }, fields: [] }
  const form = formOf(control)
  const dialog = dialogAround(control)
  // What belongs to a form is no part of a control outside it.
  const looseIn = (scope: Element): Element[] => fieldsIn(scope).filter((field) => formOf(field) === null)
  const near = nearbyScopes(form ?? control)
  const withFields = form ?? dialog ?? near.find((scope) => looseIn(scope).length > 0)
  const fields = withFields ? (form || dialog ? fieldsIn : looseIn)(withFields) : []
  const hasOwnText =
    form && (proseOf(form, control).length >= SHORT_PROSE || fields.some((field) => typeOf(field) !== 'hidden'))
  const withText =
    dialog ??
    (hasOwnText ? form : near.find((scope) => proseOf(scope, control).length >= SHORT_PROSE)) ??
    form ??
    near.at(-1)
  return {
    fields,
    setting: {
      kind: dialog ? 'dialog' : form ? 'form' : 'page',
      heading: withText ? headingOf(control, withText, dialog !== null) : '',
      text: withText ? proseOf(withText, control) : '',
      fields: tellingFields(fields).map(describeField),
      language,
    },
  }
}
