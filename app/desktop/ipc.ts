import {
  BrowserWindow,
  dialog,
  ipcMain,
  type IpcMainEvent,
  type IpcMainInvokeEvent,
  type MessagePortMain,
  nativeTheme,
} from 'electron'
import { z } from 'zod'
import type { EngineLink } from '#main/api/transport/connect'
import { IPC, PORT_CLOSED } from '#shared/commands/desktop'
import { WINDOW_COMMAND_IDS } from '#shared/commands/window'
import { Settings } from '#shared/model/settings'
import { setStartsAtLogin, startsAtLogin } from './login-item.ts'
import { enableInMenu } from './menu.ts'
import { isOurPage } from './security.ts'

const CommandIds = z.array(z.enum(WINDOW_COMMAND_IDS)).catch([])
const Remembered = z.object({ name: z.string(), text: z.string().nullable() })

/** What has been typed and not sent. It may hold a password, and so is never written anywhere. */
const remembered = new Map<unknown, string | null>()

/** Every handler passes through here, so only the top frame of our own page is ever answered. */
function fromOurPage<Event extends IpcMainEvent | IpcMainInvokeEvent>(
  handler: (event: Event, argument: unknown) => unknown,
): (event: Event, argument: unknown) => unknown {
  return (event, argument) => {
    const frame = event.senderFrame
    return frame?.parent === null && isOurPage(frame.url) ? handler(event, argument) : null
  }
}

/** Joins a page's port to a channel of its own. The engine validates what passes. */
async function pipe(port: MessagePortMain, link: EngineLink): Promise<void> {
  const closePort = (): void => {
    port.postMessage(PORT_CLOSED)
    port.close()
  }
  try {
    const channel = await link.connect()
    channel.listen((message) => port.postMessage(message), closePort)
    port.on('message', ({ data }) => (data === PORT_CLOSED ? channel.close() : channel.send(data)))
    port.on('close', () => channel.close())
    port.start()
  } catch {
    // The page says that the connection is lost, and tries again.
    closePort()
  }
}

async function chooseFolder({ sender }: IpcMainInvokeEvent): Promise<string | null> {
  const window = BrowserWindow.fromWebContents(sender)
  if (!window) return null
  const { filePaths } = await dialog.showOpenDialog(window, { properties: ['openDirectory', 'createDirectory'] })
  return filePaths[0] ?? null
}

function setTheme(_event: IpcMainEvent, theme: unknown): void {
  nativeTheme.themeSource = Settings.shape.theme.catch('system').parse(theme)
}

function remember(_event: IpcMainEvent, argument: unknown): void {
  const { data } = Remembered.safeParse(argument)
  if (data) remembered.set(data.name, data.text)
}

export function answerPage(link: EngineLink, dataFolder: string): void {
  ipcMain.on(
    IPC.connect,
    fromOurPage(({ ports: [port] }: IpcMainEvent) => port && pipe(port, link)),
  )
  ipcMain.on(IPC.setTheme, fromOurPage(setTheme))
  ipcMain.on(
    IPC.enableInMenu,
    fromOurPage((_event, commands) => enableInMenu(CommandIds.parse(commands))),
  )
  ipcMain.on(IPC.remember, fromOurPage(remember))
  ipcMain.handle(
    IPC.recall,
    fromOurPage((_event, name) => remembered.get(name) ?? null),
  )
  ipcMain.handle(IPC.chooseFolder, fromOurPage(chooseFolder))
  ipcMain.handle(
    IPC.startsAtLogin,
    fromOurPage(() => startsAtLogin(dataFolder)),
  )
  ipcMain.handle(
    IPC.setStartsAtLogin,
    fromOurPage((_event, isOn) => setStartsAtLogin(dataFolder, isOn === true)),
  )
}
