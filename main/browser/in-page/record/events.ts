/** Brings the person's input to the recorder before any script of the page hears of it. */

const TYPES = [
  'beforeinput',
  'click',
  'compositionend',
  'cut',
  'dblclick',
  'dragend',
  'dragstart',
  'drop',
  'focusin',
  'focusout',
  'input',
  'keydown',
  'paste',
  'pointerdown',
  'pointerover',
  'pointerup',
  'scroll',
  'wheel',
] as const

/** By then a page has done what it does at once about a key or a click. */
const REACTION_MS = 120

export type Listeners = { [Type in (typeof TYPES)[number]]?: (event: WindowEventMap[Type]) => void }

let listeners: Listeners[] = []
let trustsNextEvent = false
let waiting: (() => void)[] = []
let timer: ReturnType<typeof setTimeout> | undefined

export function catchUp(): void {
  clearTimeout(timer)
  for (let next = waiting.shift(); next; next = waiting.shift()) next()
}

/** Calls back once the page has reacted, and at the latest when the person's next input begins. */
export function afterReaction(callback: () => void): void {
  waiting.push(callback)
  clearTimeout(timer)
  timer = setTimeout(catchUp, REACTION_MS)
}

function hear(event: Event): void {
  if (listeners.length === 0 || !(event.isTrusted || trustsNextEvent)) return
  trustsNextEvent = false
  if (event.type === 'keydown' || event.type === 'pointerdown') catchUp()
  for (const each of listeners) (each[event.type as keyof Listeners] as EventListener | undefined)?.(event)
}

/**
 * Listeners run in the order in which they were added, so these are added before the page's. They do nothing until
 * `listenWith`.
 */
export function standByToRecord(): void {
  for (const type of TYPES) addEventListener(type, hear, { capture: true, passive: true })
}

export function listenWith(given: Listeners[]): void {
  listeners = given
  waiting = []
}

/**
 * Wraps what the live view does by script for the person. Its first event is recorded as the person's, and none that
 * the page adds.
 */
export function asPerson<Args extends unknown[], Result>(work: (...args: Args) => Result): (...args: Args) => Result {
  return (...args) => {
    trustsNextEvent = true
    try {
      return work(...args)
    } finally {
      trustsNextEvent = false
    }
  }
}
