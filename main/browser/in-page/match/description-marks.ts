/** What a target's markup says of it. Ids and classes are left out: they change with every build of a site. */

import type { Description } from '#shared/model/descriptions'
import { isDisplayed } from '../dom/boxes.ts'
import { matches } from '../dom/members.ts'
import { hintOf } from '../dom/names.ts'
import { isSmall } from '../dom/tree.ts'
import { isChooser } from './description-name.ts'
import { CONTROL, wordsOf } from './description-texts.ts'

const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa']
const TOKEN = /tok|csrf|xsrf|nonce|sig|key|secret|session|auth|pass|code/i
const LONGEST_QUERY_VALUE = 24
const LARGEST_COPY = 400

export type Marks = Pick<Description, 'tag' | 'type' | 'testId' | 'field' | 'href' | 'hint' | 'drawing' | 'hasCopy'>

export function addressOf(written: string | null): string | undefined {
  if (!written || /^\s*#!?\s*$/.test(written) || !URL.canParse(written, document.baseURI)) return undefined
  if (written.startsWith('#')) return written
  const url = new URL(written, document.baseURI)
  if (!/^https?:$/.test(url.protocol)) return undefined
  const query = [...url.searchParams].filter(
    ([name, value]) => !TOKEN.test(name) && value.length <= LONGEST_QUERY_VALUE,
  )
  url.search = new URLSearchParams(query).toString()
  return (url.origin === new URL(document.baseURI).origin ? '' : url.origin) + url.pathname + url.search + url.hash
}

/** Icons keep their paths, glyphs and pictures when their classes are renamed. */
function drawingOf(element: Element): string | undefined {
  const strokes = [element, ...element.querySelectorAll('*')].flatMap((part) => [
    part.getAttribute('d') ?? part.getAttribute('points') ?? (matches(part, 'use') ? part.getAttribute('href') : ''),
    /^".+"$/.exec(getComputedStyle(part, '::before').content)?.[0],
    /[\w-]+(?=(\.\w+)+"\))/.exec(getComputedStyle(part).backgroundImage.slice(0, 300))?.[0],
    part.childElementCount === 0 ? part.textContent.trim() : '',
  ])
  let sum = 0
  for (const character of strokes.join('')) sum = (Math.imul(sum, 31) + character.charCodeAt(0)) >>> 0
  return sum === 0 ? undefined : sum.toString(36)
}

function looksOf(element: Element, field: string | undefined): Marks {
  if (isChooser(element)) return field ? {} : { hint: wordsOf(element) }
  if (matches(element, 'input, select, textarea, tr, [contenteditable], [role=code]') || !isSmall(element, 12))
    return {}
  const hint = hintOf(element)
  const isOtherMark = ['id', 'name', 'href'].some((name) => element.getAttribute(name) === hint)
  return { hint: isOtherMark ? undefined : hint, drawing: wordsOf(element) ? undefined : drawingOf(element) }
}

/**
 * Whether an identical control stands next to this one. Only the first of two copies may get the label or title, so
 * their names can differ.
 */
function hasCopy(element: Element): boolean {
  const markup = (each: Element): string =>
    [
      each.localName,
      ...['name', 'type', 'value', 'href', 'title', 'aria-label'].map((name) => each.getAttribute(name)),
      each.textContent,
    ].join()
  const isTelling =
    isSmall(element, LARGEST_COPY) && (element.hasAttribute('name') || element.textContent.trim() !== '')
  return (
    isTelling &&
    [element.previousElementSibling, element.nextElementSibling].some(
      (other) =>
        other?.localName === element.localName &&
        markup(other) === markup(element) &&
        isDisplayed(other) &&
        matches(element, CONTROL),
    )
  )
}

export function marksOf(element: Element, isNamed: boolean): Marks {
  const holder = isChooser(element) ? (element.querySelector('input[type=hidden], select') ?? element) : element
  const field = holder.getAttribute('name') ?? undefined
  const inputType = element instanceof HTMLInputElement && element.type !== 'text' ? element.type : undefined
  return {
    tag: element.localName,
    type: isChooser(element) ? 'dropdown' : inputType,
    testId: TEST_IDS.map((name) => element.getAttribute(name)).find(Boolean) ?? undefined,
    field,
    href: matches(element, 'a, area') ? addressOf(element.getAttribute('href')) : undefined,
    hasCopy: hasCopy(element) || undefined,
    ...(isNamed ? {} : looksOf(element, field)),
  }
}
