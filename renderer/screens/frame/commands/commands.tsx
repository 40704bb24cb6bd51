import { type ReactNode, useEffect } from 'react'
import { desktop } from '#renderer/engine/channel.ts'
import { RecordDialog } from '#renderer/features/recording/record-button.tsx'
import { RunDialog } from '#renderer/features/routines/run-dialog.tsx'
import { IS_MAC } from '#renderer/ui/keys.ts'
import { commandOf } from './chord.ts'
import { serveMenu } from './menu.ts'
import { Palette } from './palette.tsx'
import { handlerOf, open, perform, useOpened } from './perform.ts'
import { ShortcutList } from './shortcut-list.tsx'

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
