/** Turns what a page would hand to the browser's PDF viewer or to its print dialog into a download. */

import { PRINT_EVENT } from './world-events.ts'
import { wrap } from './wrap.ts'

const TRY_EVERY_MS = 50
const MOST_TRIES = 200

const NativeBlob = Blob
const NativeEvent = Event
const NativeFocusEvent = FocusEvent

/** Set while a printout waits to be copied. */
let afterCopy: (() => void)[] | undefined

/** A page may show a preview of what is about to be uploaded. */
function wasChosen(blob: Blob): boolean {
  const inputs = document.querySelectorAll<HTMLInputElement>('input[type=file]')
  return [...inputs].some(({ files }) => [...(files ?? [])].some((file) => file === blob))
}

/**
 * Those of this site that have opened or that hold this window, outermost first, and then itself. A popup can be
 * written, printed and closed before the engine has heard of it, so its opener is asked to make the copy.
 */
function windowsAround(own: Window, seen: Window[] = []): Window[] {
  const outer = (own.parent === own ? own.opener : own.parent) as Window | null
  try {
    return outer?.document && !seen.includes(outer) ? [...windowsAround(outer, [...seen, own]), own] : [own]
  } catch {
    return [own]
  }
}

/** A tab that prints as it loads may do so before the engine listens to it. It is then kept open until that does. */
function askForCopy(triesLeft: number): void {
  const options = { relatedTarget: document.documentElement, cancelable: true }
  const isCopied = windowsAround(window).some((each) => !each.dispatchEvent(new NativeFocusEvent(PRINT_EVENT, options)))
  const waiting = afterCopy ?? []
  afterCopy = isCopied || triesLeft === 0 ? undefined : waiting
  if (afterCopy) return void setTimeout(() => askForCopy(triesLeft - 1), TRY_EVERY_MS)
  window.dispatchEvent(new NativeEvent('afterprint'))
  for (const close of waiting) close()
}

export function divertToDownloads(): void {
  // Wherever the page then opens this address, the browser saves a file whose type it does not know.
  wrap(URL, 'createObjectURL', (call, args) => {
    const [blob] = args
    const isPdf = blob instanceof NativeBlob && blob.type.startsWith('application/pdf') && !wasChosen(blob)
    return call(isPdf ? [new NativeBlob([blob], { type: 'application/octet-stream' })] : args)
  })
  wrap(window, 'print', () => {
    window.dispatchEvent(new NativeEvent('beforeprint'))
    askForCopy(MOST_TRIES)
  })
  wrap(window, 'close', (call, args) => {
    if (afterCopy) afterCopy.push(() => call(args))
    else call(args)
  })
}
