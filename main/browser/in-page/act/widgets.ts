/** Reads back the widgets behind `play`, `like` and `comment`. */

import { areaOfBox, isDisplayed } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { enclosing, matches } from '../dom/members.ts'
import { nameOf, tidy } from '../dom/names.ts'
import { isDisabled, isEditor } from '../dom/roles.ts'
import { closest, lineage, queryDeep, scopesIn } from '../dom/tree.ts'

const NEAR_LEVELS = 5

/** The media that an element is, holds or is a control of; with no element, the largest in the document. */
export function mediaFor(id: number | null): number | null {
  for (const scope of id === null ? [document.documentElement] : [...lineage(elementOf(id))].slice(0, NEAR_LEVELS)) {
    const [largest] = matches(scope, 'video, audio')
      ? [scope]
      : queryDeep('video, audio', scope).sort((a, b) => areaOfBox(b) - areaOfBox(a))
    if (largest) return idOf(largest)
  }
  return null
}

export function mediaState(id: number): { time: number; paused: boolean; ended: boolean; error: string | null } {
  const { currentTime, paused, ended, error, networkState } = elementOf(id) as HTMLMediaElement
  const hasNoSource = networkState === HTMLMediaElement.NETWORK_NO_SOURCE
  return {
    time: currentTime,
    paused,
    ended,
    error: error ? error.message || 'it could not be loaded' : hasNoSource ? 'it has no source that plays' : null,
  }
}

/** Only asks the media to play. `mediaState` tells whether it does. */
export function startMedia(id: number): void {
  const media = elementOf(id) as HTMLMediaElement
  media.play().catch(() => {
    // Browsers let a page start without a click only when it is silent.
    media.muted = true
    media.play().catch(() => undefined)
  })
}

const ON_CLASS = /(^|[\s_-])(active|liked|selected|checked|pressed|on|starred|favou?rited|voted|upvoted)($|\s)/i
const UNDO_NAME =
  /^(un-?(like|star|follow|favou?rite|vote|subscribe|watch|pin|save)|remove|undo)|^(liked|starred|following|saved|subscribed)\b/i

/** Whether a toggle is on, and a summary of its looks for telling that a click changed it. */
export function toggleState(id: number): { on: boolean; isDeclared: boolean; looks: string } {
  const target = elementOf(id)
  const DECLARED = '[aria-pressed], [aria-checked], input[type=checkbox]'
  const toggle =
    enclosing(target, DECLARED) ??
    (target instanceof HTMLLabelElement ? target.control : target.querySelector(DECLARED))
  if (toggle)
    return { on: matches(toggle, '[aria-pressed=true], [aria-checked=true], :checked'), isDeclared: true, looks: '' }
  const isMarked = [target, ...target.querySelectorAll('*')].some(
    (part) =>
      ON_CLASS.test(part.getAttribute('class') ?? '') ||
      matches(part, '[data-state=on], [data-liked=true], [data-active=true]'),
  )
  return { on: isMarked || UNDO_NAME.test(nameOf(target, 'button')), isDeclared: false, looks: target.outerHTML }
}

const SENDS = /\b(comment|post|send|reply|submit|publish|add)\b/i
const DOES_MORE = /\b(close|cancel|delete|discard|reopen|preview|attach|file|emoji|image|link|list)\b/i

/** The button that sends a box's text: the nearest that says so, else its form's only submit button. */
export function sendButtonFor(id: number): number | null {
  const box = elementOf(id)
  const form = closest(box, (each) => each instanceof HTMLFormElement)
  const buttonsIn = (scope: Element): Element[] =>
    queryDeep('button, input[type=submit], [role=button]', scope).filter(
      (button) => isDisplayed(button) && !isDisabled(button) && !DOES_MORE.test(nameOf(button, 'button')),
    )
  const submits = form ? buttonsIn(form).filter((button) => 'type' in button && button.type === 'submit') : []
  const nearby = form ? [form] : [...lineage(box)].slice(1, NEAR_LEVELS)
  const saysSo = [submits, ...nearby.map(buttonsIn)].flat().find((button) => SENDS.test(nameOf(button, 'button')))
  const button = saysSo ?? (submits.length === 1 ? submits[0] : undefined)
  return button ? idOf(button) : null
}

/** How often the page shows a text outside its fields. Only letters and digits count, since Markdown gets rendered. */
export function countShown(text: string): number {
  const bare = (words: string): string => words.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase() || tidy(words)
  let shown = ''
  for (const scope of scopesIn(document)) {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT)
    while (walker.nextNode()) {
      const parent = walker.currentNode.parentElement
      const isDraft = closest(parent, (each) => each.localName === 'textarea' || isEditor(each)) !== null
      if (parent && !isDraft && isDisplayed(parent)) shown += walker.currentNode.textContent
    }
  }
  return (/[\p{L}\p{N}]/u.test(text) ? bare(shown) : shown).split(bare(text)).length - 1
}
