import { cp, glob } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { AfterPackContext } from 'electron-builder'
import { COMMAND_FOLDER, NODE_FILE } from '../app/installed-command.ts'
import { addEmbeddedModel } from './embedded-model.ts'

/** The package `node` takes its program from a package for this system, which also has the licence. */
async function addCommand(resources: string): Promise<void> {
  const folder = join(resources, COMMAND_FOLDER)
  for (const part of ['out/main', 'out/renderer', 'resources']) await cp(part, join(folder, part), { recursive: true })
  await cp(join('node_modules/node/bin', NODE_FILE), join(folder, NODE_FILE))
  for await (const licence of glob('node_modules/node/node_modules/*/LICENSE'))
    await cp(licence, join(folder, `LICENSE.${basename(dirname(licence))}`))
}

export async function afterPack({ appOutDir, packager }: AfterPackContext): Promise<void> {
  const resources = packager.getResourcesDir(appOutDir)
  await addEmbeddedModel(resources)
  await addCommand(resources)
}
