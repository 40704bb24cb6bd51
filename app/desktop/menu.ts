import { type BrowserWindow, Menu, type MenuItemConstructorOptions as Item } from 'electron'
import type { Route } from '#shared/route'

const separator: Item = { type: 'separator' }

export function setApplicationMenu(show: (route: Route) => void): void {
  const newRun: Item = { label: 'New Run', accelerator: 'CmdOrCtrl+N', click: () => show({ screen: 'new-run' }) }
  const vault: Item = { label: 'Vault', accelerator: 'CmdOrCtrl+Shift+K', click: () => show({ screen: 'vault' }) }
  const settings: Item = { label: 'Settings…', accelerator: 'CmdOrCtrl+,', click: () => show({ screen: 'settings' }) }
  const view: Item = {
    label: 'View',
    submenu: [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }, separator, { role: 'togglefullscreen' }],
  }
  const mac: Item[] = [
    {
      role: 'appMenu',
      submenu: [
        { role: 'about' },
        separator,
        settings,
        separator,
        { role: 'hide' },
        { role: 'hideOthers' },
        separator,
        { role: 'quit' },
      ],
    },
    { label: 'File', submenu: [newRun, vault, separator, { role: 'close' }] },
    { role: 'editMenu' },
    view,
    { role: 'windowMenu' },
  ]
  const others: Item[] = [
    { label: 'File', submenu: [newRun, vault, settings, separator, { role: 'quit' }] },
    { role: 'editMenu' },
    view,
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(process.platform === 'darwin' ? mac : others))
}

/** Electron has no right-click menu of its own, and people paste API keys with one. */
export function addContextMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && selectionText === '') return
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const)
    Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window })
  })
}
