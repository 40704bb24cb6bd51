/** What is in a request, under the page's own labels and with its secrets hidden. */

import type { Scene, SceneField } from '#main/browser/network/scene'
import type { Redactor } from '#main/secrets/redactor'
import { NOT_LISTED, type SentValue } from '#shared/model/runs/writes'
import { HIDDEN } from './addresses.ts'
import { type Field, lastKeyOf, unpacked } from './fields.ts'
import { isSecret, isToken } from './names.ts'

const MOST_VALUES = 200
const MOST_OF_A_LABEL = 3
const LONGEST_VALUE = 10_000
/** A shorter text turns up in other values by chance. */
const SHORTEST_PART = 4
const PROTOCOL = /^(\d+\.|payload\.)?(query|operationName|jsonrpc|extensions\..*)$/

/** Text that the run has put into the page. */
export interface Typed {
  label: string
  text: string
}

const plain = (text: string): string => text.replace(/\s+/g, ' ').trim()

export function holdsText({ value }: Pick<Field, 'value'>, text: string): boolean {
  const wanted = plain(text)
  return wanted !== '' && (wanted.length < SHORTEST_PART ? plain(value) === wanted : plain(value).includes(wanted))
}

/**
 * The page's field that a request's field came from. It is found by name, and if it was changed also by value, since a
 * script may rename it.
 */
function sourceOf({ name, value }: Field, fields: SceneField[]): SceneField | undefined {
  const key = lastKeyOf(name).toLowerCase()
  const exact = fields.filter((field) => field.name !== '' && field.name === name)
  const named =
    exact.length > 0
      ? exact
      : fields.filter((field) => key !== '' && field.name.toLowerCase() === key && field.value === value)
  const [sole, other] = fields.filter((field) => field.isChanged && value !== '' && field.value === value)
  return named.find((field) => field.choices?.some(([raw]) => raw === value)) ?? named[0] ?? (other ? undefined : sole)
}

function clipped(text: string): string {
  const more = text.length - LONGEST_VALUE
  return more > 0 ? `${text.slice(0, LONGEST_VALUE)}… (${more.toLocaleString('en')} more characters)` : text
}

function shown(field: Field, source: SceneField | undefined, typed: Typed[], isGraphql: boolean): SentValue {
  const { name, value } = field
  const held = typed.filter(({ text }) => holdsText(field, text))
  const whole = held.findLast(({ text }) => plain(text) === plain(value))
  const ours = whole ?? held.at(-1)
  const label = source?.label || whole?.label || name.replace(/^(payload\.)?variables\./, '') || 'Content'
  const isChanged =
    source?.isChanged || (ours !== undefined && (!source || !source.choices)) || (field.isFile && value !== '')
  if (value !== '' && (source?.isSecret || isSecret(lastKeyOf(name))))
    return { label, value: HIDDEN, isChanged: isChanged || undefined }
  if (!isChanged && isToken(lastKeyOf(name))) return { label, value: HIDDEN, isFolded: true }
  if (!isChanged && (value === '' || (isGraphql && PROTOCOL.test(name)))) return { label, value, isFolded: true }
  const choices = new Map(source?.choices)
  const words =
    choices.get(value) ??
    value
      .split(',')
      .map((raw) => choices.get(raw) ?? raw)
      .join(choices.size > 0 ? ', ' : ',')
  return {
    label,
    value: value === '' ? '(emptied)' : words,
    raw: words === value ? undefined : value,
    added: isChanged && !whole ? ours?.text : undefined,
    isChanged: isChanged || undefined,
  }
}

/**
 * Sorts entered values first. The tail of a long list under one label goes later, so that it crowds out no other value.
 */
function inOrder(values: SentValue[]): SentValue[] {
  const counts = new Map<string, number>()
  const ranked = values.map((value) => {
    const count = (counts.get(value.label) ?? 0) + 1
    counts.set(value.label, count)
    return { value, rank: value.isFolded ? 3 : count > MOST_OF_A_LABEL ? 2 : value.isChanged ? 0 : 1 }
  })
  return ranked.toSorted((a, b) => a.rank - b.rank).map(({ value }) => value)
}

export function valuesOf(fields: Field[], scene: Scene | undefined, typed: Typed[], redactor: Redactor): SentValue[] {
  const onPage = scene?.fields ?? []
  const isGraphql = fields.some(({ name, value }) => PROTOCOL.test(name) && /^\s*mutation\b/.test(value))
  const isEntered = (field: Field): boolean =>
    sourceOf(field, onPage)?.isChanged === true || typed.some(({ text }) => plain(text) === plain(field.value))
  // A count in a hidden field may equal what was typed by chance.
  const entered = onPage.filter(({ name, isChanged }) => isChanged && fields.some((field) => field.name === name))
  const unclaimed = typed.filter(({ text }) => !entered.some(({ value }) => plain(value) === plain(text)))
  const parts = fields.flatMap((field) => (isEntered(field) ? field : unpacked(field)))
  const sent = parts.map((field): SentValue => {
    const isButton = field.name === scene?.submitter?.name && field.value === scene.submitter.value
    const source = sourceOf(field, onPage)
    const value = shown(field, source, source?.isChanged === false ? unclaimed : typed, isGraphql)
    return isButton ? { ...value, isFolded: true } : value
  })
  // A form says that a tick was taken off by leaving it out.
  const isForm = onPage.some(({ name }) => fields.some((field) => field.name === name))
  const unticked = onPage
    .filter(
      ({ name, isOff, isChanged }) => isForm && isOff && isChanged && !fields.some((field) => field.name === name),
    )
    .map(({ label, name }): SentValue => ({ label: label || name, value: 'No', isChanged: true }))
  const all = inOrder([...sent, ...unticked])
  const more: SentValue[] =
    all.length > MOST_VALUES ? [{ label: NOT_LISTED, value: `${all.length - MOST_VALUES} more` }] : []
  // Secrets are hidden before values are cut, which could otherwise leave half of one.
  return [...redactor.json(all.slice(0, MOST_VALUES)), ...more].map((each) => ({
    ...each,
    value: clipped(each.value),
    added: each.added && clipped(each.added),
  }))
}

/** What the form around a control holds, for a question that comes before anything is sent. */
export function valuesOfScene(scene: Scene, redactor: Redactor): SentValue[] {
  const fields = scene.fields.flatMap(({ name, label, value, isSecret: isHidden, isOff, choices }): Field[] => {
    if (isOff || (choices && value === '')) return []
    return [{ name: name || label, value: isHidden ? HIDDEN : value }]
  })
  const named = { ...scene, fields: scene.fields.map((field) => ({ ...field, name: field.name || field.label })) }
  const row: SentValue[] = scene.row ? [{ label: 'Item', value: redactor.text(scene.row), isProse: true }] : []
  return [...row, ...valuesOf(fields, named, [], redactor)]
}
