import { BrowserWindow, Menu, type MenuItemConstructorOptions as Item } from 'electron'
import { IPC } from '#shared/commands/desktop'
import { WINDOW_COMMAND_IDS, WINDOW_COMMANDS, type WindowCommand, type WindowCommandId } from '#shared/commands/window'
import type { Route } from '#shared/model/route'
import { commandLine, installCommand } from './command.ts'

const separator: Item = { type: 'separator' }

/** The page gets a key first, and an accelerator only what it leaves, so the menu takes none from the live view. */
export function setApplicationMenu(show: (route?: Route) => void): void {
  const isMac = process.platform === 'darwin'

  function choose(id: WindowCommandId): void {
    const [window] = BrowserWindow.getAllWindows()
    show(window ? undefined : WINDOW_COMMANDS[id].route)
    window?.webContents.send(IPC.menu, id)
  }

  function itemsOf(id: WindowCommandId): Item[] {
    const { label, keys, startsGroup } = WINDOW_COMMANDS[id]
    return [...(startsGroup ? [separator] : []), { id, label, accelerator: keys, click: () => choose(id) }]
  }

  function menu(name: WindowCommand['menu'], ...rest: Item[]): Item {
    const ids = WINDOW_COMMAND_IDS.filter((id) => WINDOW_COMMANDS[id].menu === name && !(isMac && id === 'settings'))
    return { label: isMac ? name : `&${name}`, submenu: [...ids.flatMap(itemsOf), ...rest] }
  }

  const command = commandLine()
  const install: Item[] = command
    ? [{ label: 'Install the wheelhouse Command', click: () => void installCommand(command) }]
    : []
  const middle: Item[] = [
    { role: 'editMenu' },
    menu('View', separator, { role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }, separator, {
      role: 'togglefullscreen',
    }),
    menu('Go'),
    menu('Run'),
  ]
  const mac: Item[] = [
    {
      role: 'appMenu',
      submenu: [
        { role: 'about' },
        ...itemsOf('settings'),
        separator,
        { role: 'services' },
        separator,
        { role: 'hide' },
        { role: 'hideOthers' },
        { role: 'unhide' },
        separator,
        { role: 'quit' },
      ],
    },
    menu('File', separator, { role: 'close' }),
    ...middle,
    { role: 'windowMenu' },
    { ...menu('Help', ...install), role: 'help' },
  ]
  const others: Item[] = [
    menu('File', separator, { role: 'quit' }),
    ...middle,
    menu('Help', ...install, separator, { role: 'about' }),
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? mac : others))
}

/** A command that opens a screen can always be chosen, even with no window. */
export function enableInMenu(commands: WindowCommandId[]): void {
  for (const id of WINDOW_COMMAND_IDS) {
    const item = Menu.getApplicationMenu()?.getMenuItemById(id)
    if (item) item.enabled = commands.includes(id) || WINDOW_COMMANDS[id].route !== undefined
  }
}

/** Electron has no right-click menu of its own, and people paste API keys with one. */
export function addContextMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && selectionText === '') return
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const)
    Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window })
  })
}
