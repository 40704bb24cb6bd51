import { isDeepStrictEqual } from 'node:util'
import { erase } from '#main/base/store/files'
import { Backups } from '#main/upkeep/backups'
import { cautionAbout } from '#main/upkeep/caution'
import { examine } from '#main/upkeep/doctor'
import { Releases } from '#main/upkeep/releases'
import type { upkeepCommands, upkeepStreams } from '#shared/commands/upkeep'
import type { ModelChoice } from '#shared/model/settings'
import type { UpkeepStatus } from '#shared/model/upkeep'
import type { Handlers } from '../handlers.ts'
import type { Services } from './services.ts'

interface UpkeepHandlers {
  commands: Pick<Handlers['commands'], keyof typeof upkeepCommands>
  streams: Pick<Handlers['streams'], keyof typeof upkeepStreams>
}

function damageOf(services: Services): string[] {
  const { store, vault, library, environments, triggers, batches, recordings, remote, mcpAccess } = services
  const documents = [store.settings, store.runs, store.approvals, store.lastRestore]
  const parts = [
    vault,
    services.alerts.destinations,
    library,
    environments,
    triggers,
    batches,
    recordings,
    remote.list,
    mcpAccess,
  ]
  return [...documents, ...parts].flatMap(({ damage }) => damage ?? [])
}

export function upkeepHandlers(
  services: Services,
  testModel: (model: ModelChoice, signal: AbortSignal) => Promise<void>,
): UpkeepHandlers {
  const { host, store, vault } = services
  const backups = new Backups(services)
  const releases = new Releases(host)
  const status = (): UpkeepStatus => ({
    damage: damageOf(services),
    pendingRestore: backups.pending,
    finishedRestore: store.lastRestore.data?.isNews ? store.lastRestore.data : null,
  })
  return {
    commands: {
      'doctor.examine': (_, { gone }) =>
        examine({ host, vault, store, status: status(), testModel: (model) => testModel(model, gone) }),
      'upkeep.showDataFolder': () => host.openFile(host.dataFolder, { reveal: false }),
      'releases.newer': () => releases.newer(),
      'releases.openPage': () => releases.openPage(),
      'backup.write': async ({ folder, passphrase }) => ({ file: await backups.write(folder, passphrase) }),
      'backup.upload': async ({ uploadId, offset, base64 }) => {
        await backups.addToUpload(uploadId, offset, Buffer.from(base64, 'base64'))
        return { file: backups.pathOfUpload(uploadId) }
      },
      'backup.dropUpload': ({ uploadId }) => erase(backups.pathOfUpload(uploadId)),
      'backup.restore': ({ file, passphrase }) => backups.restore(file, passphrase),
      'backup.cancelRestore': () => backups.cancel(),
      'backup.caution': ({ about }) => cautionAbout(about, services),
      'backup.dismissRestore': async () => {
        await store.lastRestore.update((restore) => restore && { ...restore, isNews: false })
        backups.changes.notify()
      },
    },
    streams: {
      'upkeep.status': (_, signal) => backups.changes.follow(status, signal, isDeepStrictEqual),
      'backup.download': ({ passphrase }) => backups.download(passphrase),
    },
  }
}
