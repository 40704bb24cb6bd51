import type { Host } from '#main/host'
import { Line } from '#main/line'
import type { Runs } from '#main/runs/runs'
import type { Store } from '#main/store/store'
import { beginRestore, writeBackup } from '#main/upkeep/backup'
import { examine } from '#main/upkeep/doctor'
import type { Vault } from '#main/vault/vault'
import { WheelhouseError } from '#shared/errors'
import type { ModelChoice } from '#shared/settings'
import type { upkeepCommands as contracts } from '#shared/upkeep'
import type { Handlers } from './handlers.ts'

export function upkeepCommands(
  { host, store, vault, runs }: { host: Host; store: Store; vault: Vault; runs: Runs },
  testModel: (model: ModelChoice, signal: AbortSignal) => Promise<void>,
): Pick<Handlers['commands'], keyof typeof contracts> {
  const backups = new Line()
  return {
    'doctor.examine': (_, { gone }) =>
      examine({ host, vault, model: store.settings.data.model, testModel: (model) => testModel(model, gone) }),
    'backup.write': async ({ folder }) => {
      if (runs.activeCount > 0)
        throw new WheelhouseError(
          'usage',
          'A run is under way, and would be only half in the backup. Let it end first.',
        )
      return { file: await backups.add(() => writeBackup(host, folder)) }
    },
    'backup.restore': ({ file }) => backups.add(() => beginRestore(host, file)),
  }
}
