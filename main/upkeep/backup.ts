import { createWriteStream, existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import type { Vault } from '#main/accounts/vault/vault'
import { Document } from '#main/base/store/document'
import { erase, move } from '#main/base/store/files'
import { wholePathOf } from '#main/base/store/folders'
import type { Host } from '#main/host'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import { belongsInBackup, LABEL, PORTABLE_VAULT, stampOf } from './backup-layout.ts'
import { encrypt } from './encryption.ts'

/** Two backups of one second do not replace each other. */
function freePath(stem: string, ending: string): string {
  let path = `${stem}${ending}`
  for (let number = 2; existsSync(path); number++) path = `${stem}-${number}${ending}`
  return path
}

async function pack(dataFolder: string, isEncrypted: boolean): Promise<AsyncIterable<Buffer>> {
  const { tarOf } = await import('./archive.ts')
  const archive = tarOf(dataFolder, (path) => belongsInBackup(path, isEncrypted))
  // Most of it is pictures, which no effort makes smaller.
  return Readable.from(archive).compose(createGzip({ level: 1 }))
}

/** Without a passphrase, the backup holds no secret. Callers must write one backup at a time. */
export async function writeBackup(
  { host: { dataFolder, version }, vault }: { host: Host; vault: Vault },
  chosenFolder: string,
  passphrase?: string,
): Promise<string> {
  const folder = wholePathOf(chosenFolder)
  const now = new Date()
  const file = freePath(join(folder, `wheelhouse-${stampOf(now)}`), passphrase ? '.tar.gz.age' : '.tar.gz')
  const [part, label, portable] = [`${file}.part`, join(dataFolder, 'backup.json'), join(dataFolder, PORTABLE_VAULT)]
  try {
    await Promise.all([erase(label), erase(portable), mkdir(folder, { recursive: true, mode: 0o700 })])
    await (await Document.open(label, LABEL)).update(() => ({ wheelhouse: version, writtenAt: now.toISOString() }))
    if (passphrase) await vault.copyTo(portable, passphrase)
    const archive = await pack(dataFolder, Boolean(passphrase))
    await pipeline(
      passphrase ? await encrypt(archive, passphrase) : archive,
      createWriteStream(part, { mode: 0o600, flush: true }),
    )
    await move(part, file)
    return file
  } catch (error) {
    await erase(part).catch(() => {})
    throw new WheelhouseError(kindOf(error), `The backup could not be written: ${messageOf(error)}`, { cause: error })
  } finally {
    await erase(portable)
  }
}
