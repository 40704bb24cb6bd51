import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { mkdir, open, stat, statfs } from 'node:fs/promises'
import { dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { request } from '#main/base/network/requests'
import { rootCause, whyUnreachable } from '#main/base/network/unreachable'
import { erase, move } from '#main/base/store/files'
import { WheelhouseError } from '#shared/errors'
import { sizeInWords } from '#shared/model/local-model'
import type { HubFile } from './hub.ts'

/** A partial download is named after its checksum, so that a file which has changed on the hub starts afresh. */
export const partOf = (path: string, { sha256 }: HubFile): string => `${path}.${sha256.slice(0, 12)}.part`

export async function sizeOf(path: string): Promise<number | undefined> {
  const found = await stat(path).catch(() => undefined)
  return found?.isFile() ? found.size : undefined
}

async function assertRoom(folder: string, bytes: number): Promise<void> {
  const { bavail, bsize } = await statfs(folder)
  if (bavail * bsize >= bytes) return
  const sizes = `${sizeInWords(bytes)} more, and ${folder} has ${sizeInWords(bavail * bsize)} free`
  throw new WheelhouseError('unavailable', `The model needs ${sizes}.`)
}

async function receive(
  file: HubFile,
  part: string,
  from: number,
  signal: AbortSignal,
  onProgress: (bytes: number) => void,
): Promise<void> {
  const response = await request(file.url, { headers: from > 0 ? { range: `bytes=${from}-` } : {}, signal })
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`)
  // A server may ignore the range, and send it all.
  let received = response.status === 206 ? from : 0
  const output = await open(part, received > 0 ? 'a' : 'w')
  try {
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      await output.appendFile(chunk)
      received += chunk.length
      // The file is too long, which the checksum will catch.
      if (received > file.bytes) return
      onProgress(received)
    }
    if (received < file.bytes) throw new Error('the connection ended early')
    await output.sync()
  } finally {
    await output.close()
  }
}

/** Nothing is at `path` until all of the file is there and matches the hub's checksum. */
export async function download(
  file: HubFile,
  path: string,
  signal: AbortSignal,
  onProgress: (bytes: number) => void,
): Promise<void> {
  const part = partOf(path, file)
  await mkdir(dirname(path), { recursive: true })
  const from = (await sizeOf(part)) ?? 0
  if (from < file.bytes) {
    await assertRoom(dirname(path), file.bytes - from)
    await receive(file, part, from, signal, onProgress).catch((error: unknown) => {
      signal.throwIfAborted()
      const remedy = 'Download it again, and it goes on from where it was.'
      const why = whyUnreachable(error, new URL(file.url).host) ?? `The download broke off (${rootCause(error)}).`
      throw new WheelhouseError('failed', `${why} ${remedy}`)
    })
  }
  const hash = createHash('sha256')
  await pipeline(createReadStream(part), hash, { signal })
  if (hash.digest('hex') === file.sha256) return move(part, path)
  await erase(part)
  throw new WheelhouseError('failed', "The download does not match the hub's checksum, and was deleted. Try again.")
}
