import { dirname, join } from 'node:path'
import type { Host } from '#main/host'
import { modelEnvironment } from '#main/models/local/model-process'
import { version } from '../../../package.json'
import { dataFolder } from '../../data-folder.ts'
import { forkScript } from './fork-script.ts'
import { keepAwake } from './keep-awake.ts'

async function notify({ title, body }: { title: string; body: string }): Promise<void> {
  const { default: notifier } = await import('node-notifier')
  // The text becomes a program's argument, where a leading dash would make it an option.
  notifier.notify({ title, message: body.replace(/^[\s-]+/, '') }, () => {})
}

/** The host under plain Node. A server may have no desktop, so notifying and staying awake fail in silence. */
export function nodeHost(): Host {
  // This runs from the bundle, in out/main.
  const out = dirname(import.meta.dirname)
  return {
    version,
    dataFolder: dataFolder(),
    resourcesFolder: join(dirname(out), 'resources'),
    rendererFolder: join(out, 'renderer'),
    commandLine: [process.execPath, join(out, 'main', 'cli.cjs')],
    notify: (notification) => void notify(notification).catch(() => {}),
    keepAwake,
    startScriptProcess: (listener) => forkScript(join(out, 'main', 'script-process.cjs'), listener),
    startPdfProcess: (listener) => forkScript(join(out, 'main', 'pdf-process.cjs'), listener),
    startModelProcess: (listener) => forkScript(join(out, 'main', 'model-process.cjs'), listener, modelEnvironment()),
    async openFile(path, { reveal }) {
      const { default: open } = await import('open')
      await open(reveal ? dirname(path) : path)
    },
  }
}
