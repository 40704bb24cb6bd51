import { app, dialog } from 'electron'
import type { EngineLink } from '#main/api/transport/connect'

async function mayInterrupt(activeRuns: number): Promise<boolean> {
  if (activeRuns === 0) return true
  const { response } = await dialog.showMessageBox({
    type: 'warning',
    message: activeRuns === 1 ? 'A run has not finished.' : `${activeRuns} runs have not finished.`,
    detail: 'Quitting interrupts the work and closes its browser. You can resume it later.',
    buttons: ['Keep Running', 'Quit'],
    defaultId: 0,
    cancelId: 0,
  })
  return response === 1
}

/** Holds every quit until the person has agreed to interrupt their runs and the engine has closed. */
export function closeEngineOnQuit(link: EngineLink): void {
  let quitting = false

  async function quit(): Promise<void> {
    // Runs of an engine in another process go on without us.
    quitting = await mayInterrupt(link.engine?.runs.activeCount ?? 0)
    if (quitting) await link.close().finally(() => app.exit())
  }

  app.on('before-quit', (event) => {
    event.preventDefault()
    if (quitting) return
    quitting = true
    void quit()
  })
  // Without a listener, Electron quits when the last window closes, on macOS too.
  app.on('window-all-closed', () => {})
}
