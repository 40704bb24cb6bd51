import { onTestFinished, vi } from 'vitest'
import { LocalModels } from '#main/models/local/local-models'
import { PROVIDERS } from '#main/models/providers'
import { Store } from '#main/store/store'
import { Redactor } from '#main/vault/redactor'
import { Vault } from '#main/vault/vault'
import { startModelProcess } from './script-process.ts'
import { temporaryFolder } from './temporary-folder.ts'

/** What a model or a decider is opened with, in a new data folder and with none of the developer's own keys. */
export async function keySources() {
  for (const { keyVariable } of Object.values(PROVIDERS)) vi.stubEnv(keyVariable, undefined)
  onTestFinished(() => void vi.unstubAllEnvs())
  const folder = await temporaryFolder()
  const redactor = new Redactor()
  const localModels = new LocalModels({ dataFolder: folder, startModelProcess })
  return { folder, localModels, store: await Store.open(folder), vault: await Vault.open(folder, redactor), redactor }
}
