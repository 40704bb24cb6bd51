import { app, Notification, powerSaveBlocker, shell, utilityProcess } from 'electron'
import which from 'which'
import type { Host } from '#main/host'
import { WheelhouseError } from '#shared/errors'
import { fragmentOf, type Route } from '#shared/route'
import { CLI_FILE, ICON_FILE, RENDERER_FOLDER, RESOURCES_FOLDER, SCRIPT_PROCESS_FILE } from './folders.ts'
import { showWindow } from './window.ts'

export function desktopHost(dataFolder: string): Host {
  // A notification that is garbage collected loses its click, so the latest one of each run and routine is held.
  const notifications = new Map<string, Notification>()

  return {
    version: app.getVersion(),
    dataFolder,
    resourcesFolder: RESOURCES_FOLDER,
    rendererFolder: RENDERER_FOLDER,
    // A client that is started from the Dock or a menu does not have the PATH of the shell that started this.
    commandLine: app.isPackaged ? undefined : [which.sync('node', { nothrow: true }) ?? 'node', CLI_FILE],

    notify({ title, body, ...subject }) {
      if (!Notification.isSupported()) return
      const route: Route = 'runId' in subject ? { screen: 'run', ...subject } : { screen: 'routine', ...subject }
      const place = fragmentOf(route)
      notifications.get(place)?.close()
      const notification = new Notification({ title, body, icon: ICON_FILE })
      notification.on('click', () => {
        notifications.delete(place)
        showWindow(route)
      })
      notifications.set(place, notification)
      notification.show()
    },

    keepAwake() {
      const blocker = powerSaveBlocker.start('prevent-app-suspension')
      return () => void powerSaveBlocker.stop(blocker)
    },

    // A packaged app cannot run as Node, and so cannot fork.
    startScriptProcess({ onMessage, onExit }) {
      const child = utilityProcess.fork(SCRIPT_PROCESS_FILE, [], { env: {}, stdio: 'ignore', serviceName: 'Script' })
      child.on('message', onMessage).on('exit', onExit)
      return {
        send: (message) => child.postMessage(message),
        kill() {
          if (!child.kill()) child.once('spawn', () => child.kill())
        },
      }
    },

    async openFile(path, { reveal }) {
      if (reveal) return shell.showItemInFolder(path)
      const problem = await shell.openPath(path)
      if (problem) throw new WheelhouseError('failed', `The file could not be opened: ${problem}`)
    },
  }
}
