import { createReadStream, createWriteStream } from 'node:fs'
import { open } from 'node:fs/promises'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { hasCode } from '#main/base/store/files'
import { messageOf, refuse } from '#shared/errors'
import { ENCRYPTED_START } from '#shared/model/upkeep'

/** Keyboards and systems differ in how they spell an accented letter. */
const normalised = (passphrase: string): string => passphrase.normalize('NFC')

/** Node's web streams are the global ones, and differ only in their types. */
const webStreamOf = (source: Readable): ReadableStream<Uint8Array> =>
  Readable.toWeb(source) as ReadableStream<Uint8Array>

export async function isEncrypted(file: string): Promise<boolean> {
  try {
    const handle = await open(file)
    const { buffer } = await handle.read({ buffer: Buffer.alloc(ENCRYPTED_START.length) }).finally(() => handle.close())
    return buffer.toString('latin1') === ENCRYPTED_START
  } catch (error) {
    return refuse(`The file cannot be read as a backup: ${messageOf(error)}`)
  }
}

export async function encrypt(plain: AsyncIterable<Buffer>, passphrase: string): Promise<AsyncIterable<Uint8Array>> {
  const encrypter = new (await import('age-encryption')).Encrypter()
  encrypter.setPassphrase(normalised(passphrase))
  return encrypter.encrypt(webStreamOf(Readable.from(plain, { objectMode: false })))
}

/** Rejects if the file is cut off or has been altered. */
export async function decrypt(file: string, into: string, passphrase: string): Promise<void> {
  const decrypter = new (await import('age-encryption')).Decrypter()
  decrypter.addPassphrase(normalised(passphrase))
  const source = createReadStream(file)
  try {
    const plain = await decrypter.decrypt(webStreamOf(source))
    await pipeline(plain, createWriteStream(into, { mode: 0o600 }))
  } catch (error) {
    if (hasCode(error, 'ENOSPC', 'EACCES', 'EIO')) throw error
    refuse(
      messageOf(error).startsWith('no identity matched')
        ? 'That is not the passphrase of this backup. Nothing was changed.'
        : 'This backup is cut off or has been altered. Nothing was changed. Copy it again, or use another.',
    )
  } finally {
    source.destroy()
  }
}
