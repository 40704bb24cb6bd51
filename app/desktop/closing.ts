import { app, type BrowserWindow, dialog } from 'electron'
import type { EngineLink } from '#main/api/transport/connect'
import { Client } from '#shared/commands/client'
import { DEFAULT_SETTINGS } from '#shared/model/settings'
import { isActive } from '#shared/model/triggers'

const CHOICES = ['stay', 'quit'] as const

/** Not every desktop has a tray, and no API says whether this one does. So the person is asked, and told the way back. */
async function askWhetherToStay(window: BrowserWindow, client: Client): Promise<'stay' | 'quit' | undefined> {
  const { response, checkboxChecked } = await dialog.showMessageBox(window, {
    type: 'question',
    message: 'Keep Wheelhouse running for your routines?',
    detail:
      'They start by themselves only while it runs. To get this window back, use the icon in the tray, or open Wheelhouse again.',
    buttons: ['Keep Running', 'Quit', 'Cancel'],
    defaultId: 0,
    cancelId: CHOICES.length,
    checkboxLabel: 'Do not ask again',
  })
  const whenClosed = CHOICES[response]
  if (whenClosed && checkboxChecked) await client.call('settings.update', { whenClosed }).catch(() => {})
  return whenClosed
}

async function choose(window: BrowserWindow, link: EngineLink): Promise<'stay' | 'quit' | undefined> {
  const client = new Client(await link.connect())
  try {
    const { triggers } = await client.call('triggers.list', {})
    const { whenClosed } = await client.call('settings.get', {}).catch(() => DEFAULT_SETTINGS)
    if (!triggers.some(isActive)) return 'quit'
    return whenClosed === 'ask' ? await askWhetherToStay(window, client) : whenClosed
  } finally {
    client.close()
  }
}

/** On macOS an app always outlives its window. Elsewhere it does so only for its triggers. */
export function decideAtEachClose(link: EngineLink): void {
  if (process.platform === 'darwin') return
  app.on('browser-window-created', (_event, window) => {
    let isDeciding = false
    async function decide(): Promise<void> {
      isDeciding = true
      const choice = await choose(window, link).catch(() => 'quit')
      isDeciding = false
      if (choice === 'stay') window.destroy()
      else if (choice === 'quit') app.quit()
    }
    window.on('close', (event) => {
      // The window stays until quitting is certain.
      event.preventDefault()
      if (!isDeciding) void decide()
    })
  })
}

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
