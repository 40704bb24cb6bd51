import { BrowserWindow, nativeTheme } from 'electron'
import { IPC } from '#shared/commands/desktop'
import { fragmentOf, type Route } from '#shared/model/route'
import { ICON_FILE, PRELOAD_FILE } from './folders.ts'
import { addContextMenu, enableInMenu } from './menu.ts'
import { PAGE_URL } from './security.ts'

function createWindow(route: Route): void {
  const window = new BrowserWindow({
    title: 'Wheelhouse',
    icon: ICON_FILE,
    width: 1440,
    height: 860,
    minWidth: 1024,
    minHeight: 700,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16171b' : '#ffffff',
    webPreferences: {
      preload: PRELOAD_FILE,
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  addContextMenu(window)
  window.on('closed', () => enableInMenu([]))
  // Runs live in the engine, so a fresh page loses nothing.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (['crashed', 'oom', 'memory-eviction'].includes(reason)) window.reload()
  })
  void window.loadURL(PAGE_URL + fragmentOf(route))
}

/** Brings the one window forward, opening it if need be, on `route` or on the screen that it already shows. */
export function showWindow(route?: Route): void {
  const [window] = BrowserWindow.getAllWindows()
  if (!window) return createWindow(route ?? { screen: 'new-run' })
  if (route) window.webContents.send(IPC.show, fragmentOf(route))
  if (window.isMinimized()) window.restore()
  window.show()
}
