import { type ReactNode, useEffect } from 'react'
import { desktop } from '#renderer/engine/channel.ts'
import { RecordDialog } from '#renderer/features/recording/record-button.tsx'
import { RunDialog } from '#renderer/features/routines/run-dialog.tsx'
import { IS_MAC } from '#renderer/ui/keys.ts'
import type { Desktop } from '#shared/commands/desktop'
import { WINDOW_COMMAND_IDS } from '#shared/commands/window'
import { commandOf } from './chord.ts'
import { Palette } from './palette.tsx'
import { handlerOf, open, perform, useOpened } from './perform.ts'
import { ShortcutList } from './shortcut-list.tsx'

/** Does what is chosen in the native menu, and tells it what can be done. Returns a function that stops both. */
function serveMenu(desktop: Desktop): () => void {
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

function onKeyDown(event: KeyboardEvent): void {
  // The live view has by now taken every key that is meant for the page. Autofill sends key events that have no key.
  if (event.defaultPrevented || event.isComposing || !event.key) return
  const id = commandOf(event, IS_MAC)
  // A browser keeps its own shortcut where ours has nothing to do.
  if (!id || (!desktop && !handlerOf(id))) return
  // Otherwise the native menu would do it a second time.
  event.preventDefault()
  if (!event.repeat) perform(id)
}

/** Answers the shortcuts and the native menu, and shows the dialogs that they open. */
export function Commands(): ReactNode {
  const opened = useOpened()
  const close = (): void => open(null)

  useEffect(() => {
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
  useEffect(() => desktop && serveMenu(desktop), [])

  if (opened === 'palette') return <Palette onClose={close} />
  if (opened === 'shortcuts') return <ShortcutList onClose={close} />
  if (opened === 'record') return <RecordDialog onClose={close} />
  return opened && <RunDialog routine={opened.toRun} onClose={close} />
}
