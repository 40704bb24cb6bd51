import type { Desktop } from '#shared/commands/desktop'
import { WINDOW_COMMAND_IDS } from '#shared/commands/window'
import { handlerOf, perform } from './perform.ts'

/** Does what is chosen in the native menu, and tells it what can be done. Returns what ends both. */
export function serveMenu(desktop: Desktop): () => void {
  let told = ''
  function tell(): void {
    const possible = WINDOW_COMMAND_IDS.filter((id) => handlerOf(id))
    if (possible.join() !== told) desktop.enableInMenu(possible)
    told = possible.join()
  }

  // What is possible follows from the buttons on the screen.
  const buttons = new MutationObserver(tell)
  buttons.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled', 'data-command'] })
  tell()
  const stopListening = desktop.onMenu(perform)
  return () => {
    buttons.disconnect()
    stopListening()
  }
}
