import { setTimeout as sleep } from 'node:timers/promises'
import { app, Menu, type MenuItemConstructorOptions as Item, Tray } from 'electron'
import type { EngineLink } from '#main/api/transport/connect'
import { Client } from '#shared/commands/client'
import { TRAY_ICON_FILE } from './folders.ts'
import { comingLines, type TrayLine, troubleLines, waitingLines } from './tray-menu.ts'
import { showWindow } from './window.ts'

const RECONNECT_MS = 1000

interface Lines {
  waiting: TrayLine[]
  troubles: TrayLine[]
  coming: TrayLine[]
}

const itemOf = ({ label, route }: TrayLine): Item => ({
  label,
  enabled: route !== undefined,
  click: () => showWindow(route),
})

function fill(tray: Tray, { waiting, troubles, coming }: Lines): void {
  tray.setToolTip(waiting.length + troubles.length > 0 ? 'Wheelhouse needs you' : 'Wheelhouse')
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: 'Open Wheelhouse', click: () => showWindow() },
      { type: 'separator' },
      ...[...waiting, ...troubles, ...coming].map(itemOf),
      { type: 'separator' },
      { label: 'Quit Wheelhouse', click: () => app.quit() },
    ]),
  )
}

async function follow(client: Client, update: (lines: Partial<Lines>) => void): Promise<void> {
  async function followRuns(): Promise<void> {
    for await (const runs of client.watch('runs.watchList', { newest: 0 })) update({ waiting: waitingLines(runs) })
  }
  async function followTriggers(): Promise<void> {
    for await (const { triggers } of client.watch('triggers.watchList', {}))
      update({ troubles: troubleLines(triggers), coming: comingLines(triggers) })
  }
  await Promise.all([
    followRuns(),
    followTriggers().catch(() => update({ troubles: [], coming: [{ label: 'Triggers are not running' }] })),
  ]).finally(() => client.close())
}

/**
 * Keeps the app's icon in the tray for as long as the app runs. When another process's engine ends, connecting again
 * also makes this one the engine, so that triggers work even with no window open.
 */
export async function keepTray(link: EngineLink): Promise<never> {
  const tray = new Tray(TRAY_ICON_FILE)
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => showWindow())
  let lines: Lines = { waiting: [], troubles: [], coming: comingLines([]) }
  fill(tray, lines)

  function update(changes: Partial<Lines>): void {
    // A new menu closes the one that is open.
    if (JSON.stringify({ ...lines, ...changes }) !== JSON.stringify(lines))
      fill(tray, (lines = { ...lines, ...changes }))
  }

  for (;;) {
    await link
      .connect()
      .then((channel) => follow(new Client(channel), update))
      .catch(() => {})
    await sleep(RECONNECT_MS)
  }
}
