import { IS_MAC } from '#renderer/ui/keys.ts'
import type { PersonInput } from '#shared/model/view'
import { modifiersOf } from '../mapping.ts'
import { type Shortcut, shortcutOf } from './shortcuts.ts'
import type { PageInput } from './use-page-input.ts'

type KeyInput = Extract<PersonInput, { kind: 'key' }>

/** The shortcuts that are about the view's own browser controls. */
export type BrowserShortcut = Exclude<Shortcut, 'copy' | 'cut' | 'paste'>

/** The key code of every key that an input method takes for itself. */
const INPUT_METHOD = 229

const makesTextLater = ({ isComposing, keyCode, key }: KeyboardEvent): boolean =>
  isComposing || keyCode === INPUT_METHOD || key === 'Dead' || key === 'Unidentified'

function forwardKeys(
  field: HTMLElement,
  pageInput: PageInput,
  onShortcut: (shortcut: BrowserShortcut) => void,
  signal: AbortSignal,
): void {
  const held = new Map<string, KeyInput>()

  function inputOf(event: KeyboardEvent): KeyInput {
    const { key, code, keyCode } = event
    return { kind: 'key', down: event.type === 'keydown', key, code, keyCode, modifiers: modifiersOf(event) }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (makesTextLater(event)) return
    const input = inputOf(event)
    const shortcut = shortcutOf(input, IS_MAC)
    // Left alone, this key raises the paste event, which is how a page may read the clipboard.
    if (shortcut === 'paste') return
    event.preventDefault()
    if (shortcut === 'copy' || shortcut === 'cut') return pageInput.copy({ cut: shortcut === 'cut' })
    if (shortcut) return onShortcut(shortcut)
    // A key that is still down from taking control was not meant for the page.
    if (event.repeat && !held.has(input.code)) return
    held.set(input.code, input)
    pageInput.send(input)
  }

  function onKeyUp(event: KeyboardEvent): void {
    if (!held.delete(event.code)) return
    event.preventDefault()
    pageInput.send(inputOf(event))
    // macOS sends no keyup for keys that were let go while Command was down.
    if (event.key === 'Meta') releaseAll()
  }

  function releaseAll(): void {
    for (const input of held.values()) pageInput.send({ ...input, down: false, modifiers: [] })
    held.clear()
  }

  field.addEventListener('keydown', onKeyDown, { signal })
  field.addEventListener('keyup', onKeyUp, { signal })
  field.addEventListener('blur', releaseAll, { signal })
}

function forwardText(field: HTMLTextAreaElement, pageInput: PageInput, signal: AbortSignal): void {
  let composing = false

  // Browsers disagree on whether `input` comes before or after `compositionend`. Emptying the field as its text is
  // sent makes that text arrive once either way.
  function commit(text: string): void {
    field.value = ''
    pageInput.send({ kind: text ? 'insert' : 'compose', text })
  }

  field.addEventListener('compositionstart', () => (composing = true), { signal })
  field.addEventListener('compositionupdate', ({ data }) => pageInput.send({ kind: 'compose', text: data }), { signal })
  field.addEventListener(
    'compositionend',
    ({ data }) => {
      composing = false
      commit(data)
    },
    { signal },
  )
  field.addEventListener('input', () => !composing && field.value && commit(field.value), { signal })
}

function forwardClipboard(field: HTMLElement, pageInput: PageInput, signal: AbortSignal): void {
  function onClipboard(event: ClipboardEvent): void {
    event.preventDefault()
    if (event.type === 'paste')
      pageInput.send({ kind: 'paste', text: event.clipboardData?.getData('text/plain') ?? '' })
    else pageInput.copy({ cut: event.type === 'cut' })
  }

  for (const type of ['copy', 'cut', 'paste'] as const) field.addEventListener(type, onClipboard, { signal })
}

/** Passes what is typed into a hidden field on to the page, until `signal` aborts. Input methods need a real field. */
export function forwardKeyboard(
  field: HTMLTextAreaElement,
  pageInput: PageInput,
  onShortcut: (shortcut: BrowserShortcut) => void,
  signal: AbortSignal,
): void {
  forwardKeys(field, pageInput, onShortcut, signal)
  forwardText(field, pageInput, signal)
  forwardClipboard(field, pageInput, signal)
}
