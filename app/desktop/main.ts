import { accessSync, constants, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { app, dialog, nativeTheme, session } from 'electron'
import { EngineLink } from '#main/api/transport/connect'
import { followSystemProxies } from '#main/base/network/proxies'
import { Client } from '#shared/commands/client'
import { messageOf } from '#shared/errors'
import { dataFolder } from '../data-folder.ts'
import { closeEngineOnQuit, decideAtEachClose } from './closing.ts'
import { desktopHost } from './host.ts'
import { answerPage } from './ipc.ts'
import { asksToHide, DATA_FOLDER_SWITCH, startsHidden } from './login-item.ts'
import { setApplicationMenu } from './menu.ts'
import { confinePages, registerScheme, servePage } from './security.ts'
import { keepTray } from './tray.ts'
import { showWindow } from './window.ts'

/** Electron's single-instance lock is in userData, so this makes it one window for each data folder. */
function keepUserDataIn(folder: string): void {
  const userData = join(folder, 'window')
  try {
    // A lock that cannot be written looks just like one that is taken, and the app would leave without a word.
    mkdirSync(userData, { recursive: true, mode: 0o700 })
    accessSync(userData, constants.W_OK)
  } catch (cause) {
    throw new Error(`Its data folder cannot be written to. Set WHEELHOUSE_HOME to another.\n\n${messageOf(cause)}`, {
      cause,
    })
  }
  app.setPath('userData', userData)
}

async function start(): Promise<void> {
  const folder = app.commandLine.getSwitchValue(DATA_FOLDER_SWITCH) || dataFolder()
  keepUserDataIn(folder)
  if (!app.requestSingleInstanceLock()) return app.exit()
  // Windows shows notifications only for the id that the installer registered.
  if (process.platform === 'win32') app.setAppUserModelId(app.isPackaged ? 'app.wheelhouse.desktop' : process.execPath)
  registerScheme()
  await app.whenReady()

  followSystemProxies((url) => session.defaultSession.resolveProxy(url))
  const link = new EngineLink(desktopHost(folder))
  closeEngineOnQuit(link)
  process.on('unhandledRejection', (err) => link.engine?.log.error({ err }, 'A promise was left rejected'))
  // Electron goes on to show it in a dialog.
  process.on('uncaughtExceptionMonitor', (err) => link.engine?.log.fatal({ err }, 'An error was not caught'))
  const client = new Client(await link.connect())
  nativeTheme.themeSource = (await client.call('settings.get', {}).catch(() => null))?.theme ?? 'system'
  client.close()

  confinePages()
  servePage()
  answerPage(link, folder)
  decideAtEachClose(link)
  void keepTray(link)
  setApplicationMenu(showWindow)
  app.on('second-instance', (_event, argv) => asksToHide(argv) || showWindow())
  app.on('activate', () => showWindow())
  if (!startsHidden()) showWindow()
}

start().catch(async (error: unknown) => {
  // Before Electron is ready, Linux would only print the dialog's text.
  await app.whenReady()
  dialog.showErrorBox('Wheelhouse could not start', messageOf(error))
  app.exit(1)
})
