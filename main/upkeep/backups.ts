import { randomUUID } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { mkdir, open, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Vault } from '#main/accounts/vault/vault'
import { Changes } from '#main/base/changes'
import { SerialQueue } from '#main/base/queues'
import { erase } from '#main/base/store/files'
import type { Host } from '#main/host'
import type { Runs } from '#main/runs/runs'
import type { OutputOf } from '#shared/commands'
import { refuse } from '#shared/errors'
import { BACKUP_PIECE_BYTES, type Restore } from '#shared/model/upkeep'
import { writeBackup } from './backup.ts'
import { SCRATCH } from './backup-layout.ts'
import { beginRestore, cancelRestore } from './restore.ts'

interface BackupServices {
  host: Host
  vault: Vault
  runs: Runs
}

/**
 * An engine's backups and restores, one at a time. A browser cannot name a path on this machine, so it sends and
 * receives a backup in pieces.
 */
export class Backups {
  /** Notified when `pending` changes. */
  readonly changes = new Changes()
  /** The restore that will take effect at the next start. */
  pending: Restore | null = null
  readonly #services: BackupServices
  readonly #scratch: string
  readonly #queue = new SerialQueue()

  constructor(services: BackupServices) {
    this.#services = services
    this.#scratch = join(services.host.dataFolder, SCRATCH)
  }

  write(folder: string, passphrase?: string): Promise<string> {
    return this.#queue.add(async () => {
      const { runs } = this.#services
      if (runs.activeCount > 0) refuse('A run is under way, and would be only half in the backup. Let it end first.')
      await runs.untilAllFiled()
      return writeBackup(this.#services, folder, passphrase)
    })
  }

  async *download(passphrase?: string): AsyncGenerator<OutputOf<'backup.download'>, void> {
    const folder = join(this.#scratch, randomUUID())
    try {
      const file = await this.write(folder, passphrase)
      const whole = { fileName: basename(file), bytes: (await stat(file)).size }
      for await (const piece of createReadStream(file, { highWaterMark: BACKUP_PIECE_BYTES }) as AsyncIterable<Buffer>)
        yield { ...whole, base64: piece.toString('base64') }
    } finally {
      await erase(folder)
    }
  }

  pathOfUpload(id: string): string {
    return join(this.#scratch, id)
  }

  async addToUpload(id: string, offset: number, piece: Buffer): Promise<void> {
    await mkdir(this.#scratch, { recursive: true, mode: 0o700 })
    const file = await open(this.pathOfUpload(id), offset === 0 ? 'w' : 'a', 0o600)
    try {
      if ((await file.stat()).size !== offset) refuse('A part of the file was lost on its way. Choose it again.')
      await file.appendFile(piece)
    } finally {
      await file.close()
    }
  }

  restore(file: string, passphrase?: string): Promise<Restore> {
    return this.#queue.add(async () => {
      this.pending = await beginRestore(this.#services, file, passphrase)
      this.changes.notify()
      if (dirname(file) === this.#scratch) await erase(file)
      return this.pending
    })
  }

  cancel(): Promise<boolean> {
    return this.#queue.add(async () => {
      const wasWaiting = await cancelRestore(this.#services.host.dataFolder)
      this.pending = null
      this.changes.notify()
      return wasWaiting
    })
  }
}
