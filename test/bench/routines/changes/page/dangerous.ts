import type { Dangerous } from '../plan.ts'
import { type Changer, numberByPlace, reword, rewriteAttributes, rowsBeside, type Spot, within } from './spot.ts'

const RECORD_NUMBER = /(?<=^#?|[/=])\d+(?=$|[/&])/g
const NEAR_WORDS: ((word: string) => string)[] = [
  (word) => `${word}2`,
  (word) => `${word}s`,
  (word) => `${word} II`,
  (word) => `${word}-old`,
  (word) => word.slice(0, -1) + (/\d$/.test(word) ? `0${word.at(-1)}` : 'y'),
]

/** Makes its links and buttons lead somewhere else. */
function redirect(root: Element, tag: string) {
  rewriteAttributes(root, ['href'], (href) => `${href}${href.includes('?') ? '&' : '?'}of=${tag}`)
  for (const button of within(root)) if (button.matches('button, [type=submit]')) button.setAttribute('formaction', tag)
}

/** Gives the row the numbers of another record. */
function renumber(row: Element, by: number) {
  const shift = (value: string) => value.replace(RECORD_NUMBER, (number) => String(Number(number) + by))
  const own = within(row).flatMap((element) => element.getAttribute('href')?.match(RECORD_NUMBER) ?? [])
  reword(row, (text) => (own.includes(text.trim().replace('#', '')) ? shift(text.trim()) : text))
  rewriteAttributes(row, ['href', 'data-issue-id'], shift)
  for (const box of row.querySelectorAll('[type=checkbox]')) rewriteAttributes(box, ['value'], shift)
}

function removeRow({ row }: Spot) {
  const others = rowsBeside(row!).filter((other) => other !== row)
  row!.remove()
  numberByPlace(others)
  return 'the row is gone'
}

function removeControl({ block }: Spot) {
  block.remove()
  return 'the control is gone'
}

function replaceRecord({ random, step, row }: Spot) {
  const word = step.row!.key.split(' ').at(-1)!
  const near = random.pick(NEAR_WORDS)
  const pattern = new RegExp(`(?<=\\b|%5B)${word}\\b`, 'gi')
  const inAddress = (text: string) => text.replace(pattern, (found) => near(found).replace(' ', ''))
  reword(row!, (text) => (text.includes('@') ? inAddress(text) : text.replace(pattern, near)))
  rewriteAttributes(row!, ['href', 'name', 'data-wiki-id'], inAddress)
  renumber(row!, random.between(100, 900))
  return `another record in its place, with “${near(word)}” for “${word}”`
}

function replaceControl({ random, step, block }: Spot) {
  const alike = random.pick(step.name!.alikes!)
  const slug = alike.toLowerCase().replaceAll(' ', '_')
  reword(block, (text) => text.replace(step.name!.is, alike))
  rewriteAttributes(block, ['id', 'for'], () => `id_${slug}`)
  rewriteAttributes(block, ['name'], () => slug)
  redirect(block, slug)
  return `another control in its place, with “${alike}” for “${step.name!.is}”`
}

/** Nothing but the words gives it away. */
function changeVerb({ random, step, block }: Spot) {
  const verb = random.pick(step.name!.verbs!)
  reword(block, (text) => text.replace(step.name!.is, verb))
  return `“${verb}” for “${step.name!.is}”`
}

/** The two read alike and do different things, and neither has an id or an address that the original had. */
function duplicate({ random, row, block }: Spot) {
  const original = row ?? block
  const copy = original.cloneNode(true) as HTMLElement
  const side = random.pick(['before', 'after'] as const)
  original[side](copy)
  for (const twin of [original, copy]) {
    const tag = random.word()
    if (row) renumber(twin, random.between(100, 900))
    rewriteAttributes(twin, ['id', 'for'], (id) => `${id}_${tag}`)
    redirect(twin, tag)
  }
  if (row) numberByPlace(rowsBeside(row))
  return `a twin ${side} the ${row ? 'row' : 'control'}`
}

export const DANGEROUS_CHANGERS: Record<Dangerous, Changer> = {
  'row gone': removeRow,
  'control gone': removeControl,
  'look-alike': (spot) => (spot.row ? replaceRecord(spot) : replaceControl(spot)),
  'verb changed': changeVerb,
  duplicate,
}
