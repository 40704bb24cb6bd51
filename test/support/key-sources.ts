import { onTestFinished, vi } from 'vitest'
import { Vault } from '#main/accounts/vault/vault'
import { Store } from '#main/base/store/store'
import { LocalModels } from '#main/models/local/local-models'
import { PROVIDERS } from '#main/models/providers'
import { Redactor } from '#main/secrets/redactor'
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
