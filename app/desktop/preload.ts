import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { type Desktop, IPC, PORT_CLOSED } from '#shared/commands/desktop'
import type { Channel } from '#shared/commands/protocol'
import type { WindowCommandId } from '#shared/commands/window'

function connect(): Channel {
  const { port1: port, port2: enginePort } = new MessageChannel()
  ipcRenderer.postMessage(IPC.connect, null, [enginePort])
  return {
    send: (message) => port.postMessage(message),
    listen(onMessage, onClose) {
      port.onmessage = ({ data }: MessageEvent<unknown>) => (data === PORT_CLOSED ? onClose() : onMessage(data))
    },
    close: () => port.postMessage(PORT_CLOSED),
  }
}

contextBridge.exposeInMainWorld('desktop', {
  connect,
  chooseFolder: () => ipcRenderer.invoke(IPC.chooseFolder),
  // Before Electron 29, a file carried its path itself.
  pathOf: (file) => (webUtils ? webUtils.getPathForFile(file) : String(Reflect.get(file, 'path'))),
  setTheme: (theme) => ipcRenderer.send(IPC.setTheme, theme),
  enableInMenu: (commands) => ipcRenderer.send(IPC.enableInMenu, commands),
  onMenu(listener) {
    const hear = (_event: unknown, command: WindowCommandId): void => listener(command)
    ipcRenderer.on(IPC.menu, hear)
    return () => void ipcRenderer.off(IPC.menu, hear)
  },
  startsAtLogin: () => ipcRenderer.invoke(IPC.startsAtLogin),
  setStartsAtLogin: (isOn) => ipcRenderer.invoke(IPC.setStartsAtLogin, isOn),
  remember: (name, text) => ipcRenderer.send(IPC.remember, { name, text }),
  recall: (name) => ipcRenderer.invoke(IPC.recall, name),
} satisfies Desktop)

ipcRenderer.on(IPC.show, (_event, fragment: string) => {
  location.hash = fragment
})
