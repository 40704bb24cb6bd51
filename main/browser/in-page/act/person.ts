/** What the live view needs from the page while the person drives. */

import type { DeclinedPrompt } from '#shared/model/declined-prompts'
import type { Prompt } from '#shared/model/view'
import { edgesOf, toBox } from '../dom/boxes.ts'
import { elementOf } from '../dom/ids.ts'
import { enclosing, matches } from '../dom/members.ts'
import { tidy } from '../dom/names.ts'
import { noteForProbing } from '../dom/probing.ts'
import { FIELD_ROLES, roleOf } from '../dom/roles.ts'
import { signal } from '../dom/signal.ts'
import { focusedElement, isFrame } from '../dom/tree.ts'
import { COPIED_EVENT, DECLINED_EVENT, detailOf } from '../page-world/world-events.ts'

const INPUT_KINDS = { pointerdown: 'pointer', keydown: 'key', wheel: 'wheel' } as const

function cursorOver(element: Element): string {
  const keyword = getComputedStyle(element).cursor.split(',').at(-1)?.trim() ?? 'auto'
  if (keyword !== 'auto') return keyword
  const hasOwnText = element.firstChild instanceof Text && element.firstChild.data.trim() !== ''
  return hasOwnText || roleOf(element) === 'textbox' ? 'text' : 'default'
}

export function watchPerson(): void {
  for (const [type, input] of Object.entries(INPUT_KINDS)) {
    const report = ({ isTrusted, timeStamp }: Event): void => {
      if (isTrusted) signal({ kind: 'input', input, at: Date.now() - (performance.now() - timeStamp) })
    }
    addEventListener(type, report, { capture: true, passive: true })
  }

  let cursor = ''
  const reportCursor = (event: MouseEvent): void => {
    const element = event.composedPath()[0]
    const next = element instanceof Element ? cursorOver(element) : cursor
    // With no related target the pointer comes from another frame, which may have reported a different cursor.
    if (next !== cursor || !event.relatedTarget) signal({ kind: 'cursor', cursor: (cursor = next) })
  }
  addEventListener('mouseover', reportCursor, { capture: true, passive: true })

  // Focus that stops at something which is no field may have gone on into a closed shadow root, to a password field.
  const reportFocus = (): void => {
    const element = focusedElement()
    if (!element || isFrame(element) || FIELD_ROLES.has(roleOf(element)) || matches(element, 'a, button, input, body'))
      return
    noteForProbing(element, edgesOf(element))
    signal({ kind: 'probe' })
  }
  addEventListener('focusin', reportFocus, true)

  addEventListener(DECLINED_EVENT, (event) => signal({ kind: 'declined', prompt: detailOf<DeclinedPrompt>(event) }))

  // A page's own Copy button fills the hidden browser's clipboard. As in any browser, it works only just after input.
  const reportCopy = (text: unknown): void => {
    if (typeof text === 'string' && text && navigator.userActivation.isActive) signal({ kind: 'copied', text })
  }
  addEventListener(COPIED_EVENT, (event) => reportCopy((event as CustomEvent<unknown>).detail))
  addEventListener(
    'copy',
    ({ isTrusted, clipboardData }) =>
      isTrusted && reportCopy(clipboardData?.getData('text/plain') || getSelection()?.toString()),
  )
}

/** The native list or picker that a control has open. The browser draws these outside the page. */
export function openPopup(id: number): Extract<Prompt, { kind: 'select' | 'picker' }> | null {
  const control = elementOf(id)
  if (!CSS.supports('selector(:open)') || !matches(control, ':open')) return null
  const box = toBox(edgesOf(control))
  if (
    control instanceof HTMLSelectElement &&
    getComputedStyle(control, '::picker(select)').appearance !== 'base-select'
  ) {
    const options = [...control.options].map((option) => ({
      label: tidy(option.label),
      group: enclosing(option, 'optgroup')?.label ?? '',
      selected: option.selected,
      disabled: matches(option, ':disabled') || option.hidden === true,
    }))
    return { kind: 'select', box, options }
  }
  if (!(control instanceof HTMLInputElement)) return null
  const type = (['date', 'time', 'datetime-local', 'month', 'week', 'color'] as const).find(
    (each) => each === control.type,
  )
  const { value, min, max, step } = control
  return type ? { kind: 'picker', box, type, value, min, max, step } : null
}

/** Offers a clipboard event to the page. Returns its data when the page handled it itself. */
function offerClipboardEvent(type: 'copy' | 'cut' | 'paste', text?: string): string | null {
  const clipboardData = new DataTransfer()
  if (text !== undefined) clipboardData.setData('text/plain', text)
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true })
  return (focusedElement() ?? document).dispatchEvent(event) ? null : clipboardData.getData('text/plain')
}

/** Whether the page took the text itself, as editors and rows of code boxes do. */
export function offerPaste(text: string): boolean {
  return offerClipboardEvent('paste', text) !== null
}

export function copySelection(cut: boolean): string {
  const field = focusedElement()
  if (field instanceof HTMLInputElement && field.type === 'password') return ''
  const selected = getSelection()?.toString() ?? ''
  const pagesOwn = offerClipboardEvent(cut ? 'cut' : 'copy')
  if (pagesOwn === null && cut && selected) document.execCommand('delete')
  return pagesOwn ?? selected
}
