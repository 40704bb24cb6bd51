/** Swallows keys that the person meant for another window. A real browser window can take the focus by itself. */

/** Keys that follow each other this closely are typed without a look at the screen. */
const BURST_MS = 700
const KEY_EVENTS = ['keydown', 'keypress', 'keyup', 'beforeinput']

let isGuarded = false
let strayAt = -Infinity

/** Must be called after `watchPerson`, so that a swallowed key still stops the agent. */
export function watchStrayKeys(): void {
  function swallow(event: Event): void {
    if (!event.isTrusted || !(isGuarded || event.timeStamp - strayAt < BURST_MS)) return
    if (event.type === 'keydown') strayAt = event.timeStamp
    event.preventDefault()
    event.stopImmediatePropagation()
  }
  for (const type of KEY_EVENTS) addEventListener(type, swallow, true)
  addEventListener('pointerdown', () => (strayAt = -Infinity), true)
}

export function guardKeys(isOn: boolean): void {
  isGuarded = isOn
}
