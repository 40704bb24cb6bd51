import { isDeepStrictEqual } from 'node:util'
import { Changes } from '#main/browser/changes'
import { Line } from '#main/line'
import { beginRestore, writeBackup } from '#main/upkeep/backup'
import { examine } from '#main/upkeep/doctor'
import { refuse } from '#shared/refuse'
import type { ModelChoice } from '#shared/settings'
import type { upkeepCommands, upkeepStreams } from '#shared/upkeep'
import type { Handlers } from './handlers.ts'
import type { Services } from './table.ts'

interface UpkeepHandlers {
  commands: Pick<Handlers['commands'], keyof typeof upkeepCommands>
  streams: Pick<Handlers['streams'], keyof typeof upkeepStreams>
}

function damageOf({ store, library, environments, schedules, recordings, remote, mcpAccess }: Services): string[] {
  const { settings, runs, approvals } = store
  const parts = [settings, runs, approvals, library, environments, schedules, recordings, remote.list, mcpAccess]
  return parts.flatMap(({ damage }) => damage ?? [])
}

export function upkeepHandlers(
  services: Services,
  testModel: (model: ModelChoice, signal: AbortSignal) => Promise<void>,
): UpkeepHandlers {
  const { host, store, vault, runs } = services
  const backups = new Line()
  const changes = new Changes()
  return {
    commands: {
      'doctor.examine': (_, { gone }) =>
        examine({ host, vault, store, damage: damageOf(services), testModel: (model) => testModel(model, gone) }),
      'backup.write': async ({ folder }) => {
        if (runs.activeCount > 0) refuse('A run is under way, and would be only half in the backup. Let it end first.')
        return { file: await backups.add(() => writeBackup(host, folder)) }
      },
      'backup.restore': ({ file }) => backups.add(() => beginRestore(host, file)),
    },
    streams: {
      'upkeep.status': (_, signal) => changes.follow(() => ({ damage: damageOf(services) }), signal, isDeepStrictEqual),
    },
  }
}
