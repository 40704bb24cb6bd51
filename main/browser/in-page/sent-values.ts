/** What an approval shows of the things that a control is about to send or act on. */

import type { SentValue } from '#shared/writes'
import { isDisplayed } from './boxes.ts'
import { formOf, isCompact, nearbyScopes } from './forms.ts'
import { matches } from './members.ts'
import { nameOf, textOf } from './names.ts'
import { labelsOf, roleOf } from './roles.ts'
import { isSecretField } from './secrets.ts'
import { contentOf, isChanged, type Setting } from './setting.ts'
import { closest, parentOf } from './tree.ts'

const MOST_VALUES = 30
const LONGEST_VALUE = 1000
const DOTS = '••••••'
const ROW = 'tr, li, article, [role=row], [role=listitem], [role=article], [role=option], [role=treeitem]'
const CURRENCY = String.raw`(?:\p{Sc}|\b(?:USD|EUR|GBP|CHF|JPY|CNY|KRW|PLN|RUB|BRL|CAD|AUD|INR|SEK|NOK|DKK|kr)\b|zł|руб|円|元|원)`
const NUMBER = String.raw`\d+(?:[.,' ]\d{3})*(?:[.,]\d{1,2})?`
const SUM = new RegExp(`${CURRENCY} ?${NUMBER}|${NUMBER} ?${CURRENCY}`, 'gu')
const MOST_SUMS = 6

function rowOf(element: Element): Element | null {
  const row = closest(
    element,
    (each) => matches(each, ROW) && textOf(each, LONGEST_VALUE) !== textOf(element, LONGEST_VALUE),
  )
  return row && isCompact(row) ? row : null
}

function shownValue(field: Element): SentValue {
  const row = roleOf(field) === 'checkbox' && labelsOf(field).length === 0 ? rowOf(field) : null
  if (row) return { label: 'Selected', value: textOf(row, LONGEST_VALUE) }
  const label = nameOf(field) || field.getAttribute('name') || 'Field'
  const isSecret: boolean = isSecretField(field)
  return { label, value: isSecret ? DOTS : contentOf(field) || (roleOf(field) === 'textbox' ? '(emptied)' : 'No') }
}

/** The amounts in the nearest stretch of page that has any. A total comes last, so those are the ones kept. */
function sumsNear(control: Element): string {
  const form = formOf(control)
  for (const scope of new Set([...nearbyScopes(control), ...(form && isCompact(form) ? [form] : [])])) {
    const sums = textOf(scope).match(SUM)
    if (sums) return [...new Set(sums)].slice(-MOST_SUMS).join(', ')
  }
  return ''
}

/** What the control acts on: its row, the rows that are marked, or else the text that it stands under. */
function subjectsOf(control: Element, { kind, text, fields }: Setting): SentValue[] {
  const row = kind === 'dialog' ? null : matches(control, ROW) ? control : rowOf(control)
  if (row) return [{ label: 'Item', value: textOf(row, LONGEST_VALUE) }]
  const marked =
    kind === 'page' ? [...document.querySelectorAll(':is(tr, [role=row], [role=option])[aria-selected=true]')] : []
  if (marked.length > 0)
    return marked.slice(0, MOST_VALUES + 1).map((each) => ({ label: 'Selected', value: textOf(each, LONGEST_VALUE) }))
  const isExplained = kind !== 'dialog' && fields.some(({ type, isFilled }) => type !== 'hidden' && isFilled)
  return text && !isExplained ? [{ label: kind === 'dialog' ? 'Dialog' : 'Beside it', value: text }] : []
}

/** A toolbar's button acts on the ticked rows of a table, although no form joins the two. */
function tickedRows({ kind }: Setting): Element[] {
  return kind === 'page' ? [...document.querySelectorAll(':is(td, th, [role=row]) input[type=checkbox]:checked')] : []
}

/** Styled boxes and dropdowns hide their real field, so only hidden text counts as not shown. */
function isShown(field: Element): boolean {
  const parent = parentOf(field)
  if (matches(field, '[type=hidden]')) return false
  return (
    isDisplayed(field) ||
    (matches(field, 'select, [type=checkbox], [type=radio], [type=file]') && parent !== null && isDisplayed(parent))
  )
}

export function sentValues(
  control: Element,
  own: Element[],
  setting: Setting,
): { values: SentValue[]; unseen: Record<string, string> } {
  const fields = [...new Set([...own, ...tickedRows(setting)])]
  const filled = fields.filter((field) => contentOf(field) !== '' || isChanged(field))
  const changed = new Set(filled.length > MOST_VALUES ? filled.filter(isChanged) : filled)
  const shown = [...new Set([...changed, ...filled])].filter(isShown)
  const sums = sumsNear(control)
  const all = [
    ...subjectsOf(control, setting).map((each) => ({ ...each, isProse: true as const })),
    ...shown.slice(0, MOST_VALUES).map(shownValue),
  ]
  const more = shown.length - MOST_VALUES
  const values: SentValue[] = [
    ...all,
    ...(more > 0 ? [{ label: 'Not listed', value: `${more} more` }] : []),
    ...(sums ? [{ label: 'Sum', value: sums }] : []),
  ]
  const cut = (text: string): string => (text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text)
  return {
    values: values.map((each) => ({ ...each, label: cut(each.label), value: cut(each.value) })),
    unseen: Object.fromEntries(
      [control, ...filled].map((field, index) => [
        `${index} ${field.getAttribute('name')}`,
        JSON.stringify([index > 0 && contentOf(field), 'value' in field ? field.value : null]),
      ]),
    ),
  }
}
