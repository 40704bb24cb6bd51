import { join } from 'node:path'
import type { Host } from '#main/host'
import { modelEnvironment } from '#main/models/local/model-process'
import { forkScript } from '../../app/cli/engine/fork-script.ts'

/** From the source, which the Node of the tests runs as it is. */
export const startScriptProcess: Host['startScriptProcess'] = (listener) =>
  forkScript(join(import.meta.dirname, '../../app/script-process.ts'), listener)

export const startPdfProcess: Host['startPdfProcess'] = (listener) =>
  forkScript(join(import.meta.dirname, '../../app/pdf-process.ts'), listener)

export const startModelProcess: Host['startModelProcess'] = (listener) =>
  forkScript(join(import.meta.dirname, '../../app/model-process.ts'), listener, modelEnvironment())
