import { readFileSync } from 'node:fs'
import { app, clipboard, type ForkOptions, Notification, powerSaveBlocker, shell, utilityProcess } from 'electron'
import { z } from 'zod'
import { parseQuietly } from '#main/base/json'
import type { Host, ScriptListener, ScriptProcess } from '#main/host'
import { modelEnvironment } from '#main/models/local/model-process'
import { WheelhouseError } from '#shared/errors'
import { fragmentOf, type Route } from '#shared/model/route'
import { commandLine } from './command.ts'
import {
  ICON_FILE,
  MANIFEST_FILE,
  MODEL_PROCESS_FILE,
  PDF_PROCESS_FILE,
  RENDERER_FOLDER,
  RESOURCES_FOLDER,
  SCRIPT_PROCESS_FILE,
} from './folders.ts'
import { showWindow } from './window.ts'

/** Electron takes an empty environment to mean all of ours, keys included. Windows needs this one variable. */
const BARE_ENVIRONMENT = { SystemRoot: process.env.SystemRoot ?? '/' }

const MOST_NOTIFICATIONS = 100
const ON_CLIPBOARD_MS = 60_000

/** A packaged app cannot run as Node, and so needs a utility process. */
function fork(file: string, { onMessage, onExit }: ScriptListener, options: ForkOptions): ScriptProcess {
  const child = utilityProcess.fork(file, [], { ...options, stdio: 'ignore' })
  child.on('message', onMessage).on('exit', onExit)
  return {
    send: (message) => child.postMessage(message),
    kill() {
      if (!child.kill()) child.once('spawn', () => child.kill())
    },
  }
}

/** The builder names the source with `-c.extraMetadata.releaseSource=URL`. */
function releasesOfBuild(): Host['releases'] {
  const manifest = parseQuietly(readFileSync(MANIFEST_FILE, 'utf8'), z.object({ releaseSource: z.url() }))
  return manifest ? { source: manifest.releaseSource, openPage: (url) => shell.openExternal(url) } : undefined
}

export function desktopHost(dataFolder: string): Host {
  // A notification that is garbage collected loses its click, so the latest one of each run and routine is held.
  const notifications = new Map<string, Notification>()

  return {
    version: app.getVersion(),
    dataFolder,
    resourcesFolder: RESOURCES_FOLDER,
    rendererFolder: RENDERER_FOLDER,
    commandLine: commandLine(),
    releases: releasesOfBuild(),

    notify({ title, body, runId, routineId }) {
      if (!Notification.isSupported()) return
      const route: Route = runId
        ? { screen: 'run', runId }
        : routineId
          ? { screen: 'routine', routineId }
          : { screen: 'settings' }
      const place = fragmentOf(route)
      notifications.get(place)?.close()
      const notification = new Notification({ title, body, icon: ICON_FILE })
      notification.on('click', () => {
        notifications.delete(place)
        showWindow(route)
      })
      // macOS shows the notifications of a signed app only.
      notification.on('failed', () => app.dock?.bounce())
      notifications.delete(place)
      notifications.set(place, notification)
      for (const old of [...notifications.keys()].slice(0, -MOST_NOTIFICATIONS)) notifications.delete(old)
      notification.show()
    },

    keepAwake() {
      const blocker = powerSaveBlocker.start('prevent-app-suspension')
      return () => void powerSaveBlocker.stop(blocker)
    },

    startScriptProcess: (listener) =>
      fork(SCRIPT_PROCESS_FILE, listener, { env: BARE_ENVIRONMENT, serviceName: 'Script' }),
    startPdfProcess: (listener) => fork(PDF_PROCESS_FILE, listener, { env: BARE_ENVIRONMENT, serviceName: 'PDF' }),
    startModelProcess: (listener) =>
      fork(MODEL_PROCESS_FILE, listener, { env: modelEnvironment(), serviceName: 'Model' }),

    async copySecret(secret) {
      await clipboard.writeText(secret)
      const clear = async (): Promise<void> => {
        if ((await clipboard.readText()) === secret) clipboard.clear()
      }
      setTimeout(() => void clear(), ON_CLIPBOARD_MS).unref()
    },

    async openFile(path, { reveal }) {
      if (reveal) return shell.showItemInFolder(path)
      const problem = await shell.openPath(path)
      if (problem) throw new WheelhouseError('failed', `The file could not be opened: ${problem}`)
    },
  }
}
