import { mkdir, readFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { z } from 'zod'
import { parseQuietly } from '#main/base/json'
import { KeyedQueue } from '#main/base/queues'
import { erase, hasCode, replaceFile } from '#main/base/store/files'
import { messageOf, WheelhouseError } from '#shared/errors'
import { seal, Sealed, unseal } from './cipher.ts'
import type { VaultKey } from './vault-key.ts'

const VERSION = 1
const Envelope = z.object({ version: z.int().min(1), data: z.unknown() })

/** Null when there is no such file, and undefined when it is damaged. */
async function readEnvelope(path: string): Promise<Sealed | null | undefined> {
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    if (hasCode(error, 'ENOENT')) return null
    throw new WheelhouseError('failed', `Could not read ${path}: ${messageOf(error)}`, { cause: error })
  })
  if (text === null) return null
  const envelope = parseQuietly(text, Envelope)
  if (envelope && envelope.version > VERSION)
    throw new WheelhouseError('failed', `${path} was written by a newer Wheelhouse. Update Wheelhouse to use it.`)
  return Sealed.safeParse(envelope?.data).data
}

/** JSON files that are encrypted with the vault's key, and replaced as a whole. */
export class SealedFiles {
  readonly #key: VaultKey
  readonly #queue = new KeyedQueue()

  constructor(key: VaultKey) {
    this.#key = key
  }

  /** Null when there is no such file. `remedy` is what to do about a damaged one, short of a backup. */
  read<Data>(path: string, schema: z.ZodType<Data>, remedy = 'move it away'): Promise<Data | null> {
    return this.#queue.add(path, async () => {
      const sealed = await readEnvelope(path)
      if (sealed === null) return null
      const text = sealed && this.#key.exists ? unseal(await this.#key.get(), sealed) : null
      const data = text === null ? undefined : parseQuietly(text, schema)
      if (data !== undefined) return data
      const cause = `${path} is damaged, or belongs to another vault.`
      throw new WheelhouseError('failed', `${cause} Restore it from a backup, or ${remedy}.`)
    })
  }

  write(path: string, json: unknown): Promise<void> {
    const plain = JSON.stringify(json)
    return this.#queue.add(path, async () => {
      // Read for its version alone: a newer Wheelhouse's file is not ours to replace.
      await readEnvelope(path)
      const text = `${JSON.stringify({ version: VERSION, data: seal(await this.#key.get(), plain) })}\n`
      try {
        await mkdir(dirname(path), { recursive: true, mode: 0o700 })
        await replaceFile(path, text)
      } catch (error) {
        throw new WheelhouseError('failed', `Could not save ${path}: ${messageOf(error)}`, { cause: error })
      }
    })
  }

  remove(path: string): Promise<void> {
    return this.#queue.add(path, () => erase(path))
  }

  settled(): Promise<void> {
    return this.#queue.settled()
  }
}
