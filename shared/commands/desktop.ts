import type { Settings } from '../model/settings.ts'
import type { Channel } from './protocol.ts'
import type { WindowCommandId } from './window.ts'

/** All that the preload gives the page, as `window.desktop`. A browser has none of it. */
export interface Desktop {
  /** Opens a new channel to the engine. */
  connect(): Channel
  /** Null when the person cancels. */
  chooseFolder(): Promise<string | null>
  /** The path of a file that was chosen or dropped. Empty for a file that is not on a disk. */
  pathOf(file: File): string
  /** Makes the title bar, menus and dialogs match the page. */
  setTheme(theme: Settings['theme']): void
  /** Enables these commands in the native menu, and greys the others out. */
  enableInMenu(commands: WindowCommandId[]): void
  /** Returns the function that removes the listener. */
  onMenu(listener: (command: WindowCommandId) => void): () => void
  startsAtLogin(): Promise<boolean>
  setStartsAtLogin(isOn: boolean): Promise<void>
  /** Keeps a text in memory until the app quits. Null forgets it. */
  remember(name: string, text: string | null): void
  recall(name: string): Promise<string | null>
}

/** The IPC channels between the preload and the main process. */
export const IPC = {
  connect: 'wheelhouse:connect',
  chooseFolder: 'wheelhouse:choose-folder',
  setTheme: 'wheelhouse:set-theme',
  startsAtLogin: 'wheelhouse:starts-at-login',
  setStartsAtLogin: 'wheelhouse:set-starts-at-login',
  enableInMenu: 'wheelhouse:enable-in-menu',
  remember: 'wheelhouse:remember',
  recall: 'wheelhouse:recall',
  menu: 'wheelhouse:menu',
  show: 'wheelhouse:show',
} as const

/** Sent last on a message port, because a port in a page has no standard event for closing. */
export const PORT_CLOSED = null
