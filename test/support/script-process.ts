import { join } from 'node:path'
import type { Host } from '#main/host'
import { forkScript } from '../../app/cli/fork-script.ts'

/** From the source, which the Node of the tests runs as it is. */
export const startScriptProcess: Host['startScriptProcess'] = (listener) =>
  forkScript(join(import.meta.dirname, '../../app/script-process.ts'), listener)
