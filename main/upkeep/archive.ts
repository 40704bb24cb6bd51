/**
 * Packs a folder that is in use. tar's own `create` measures a file before it opens it, and so fails whenever one is
 * replaced, added to or removed meanwhile. Here a file is opened first, and goes in as it stood at that moment.
 */

import { open, readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { Header, type HeaderData, Pax } from 'tar'
import { unlessMissing } from '#main/base/store/files'

const BLOCK_BYTES = 512

function* headerOf(entry: HeaderData): Generator<Buffer> {
  const block = Buffer.alloc(BLOCK_BYTES)
  const needsExtension = new Header(entry).encode(block)
  if (needsExtension) yield new Pax(entry).encode()
  yield block
}

async function* packFile(root: string, path: string): AsyncGenerator<Buffer> {
  const file = await open(join(root, path)).catch(unlessMissing)
  if (!file) return
  try {
    const { size, mtime } = await file.stat()
    yield* headerOf({ path, type: 'File', mode: 0o600, size, mtime })
    if (size === 0) return
    const content = file.createReadStream({ end: size - 1, autoClose: false })
    yield* content as AsyncIterable<Buffer>
    if (content.bytesRead < size) throw new Error(`${join(root, path)} got shorter while it was being read.`)
    yield Buffer.alloc(Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES - size)
  } finally {
    await file.close()
  }
}

async function* packFolder(root: string, path: string, isWanted: (path: string) => boolean): AsyncGenerator<Buffer> {
  const entries = await readdir(join(root, path), { withFileTypes: true }).catch(unlessMissing)
  if (!entries) return
  yield* headerOf({ path: `${path}/`, type: 'Directory', mode: 0o700, size: 0, mtime: new Date() })
  for (const entry of entries) {
    const inner = `${path}/${entry.name}`
    if (!isWanted(inner)) continue
    if (entry.isDirectory()) yield* packFolder(root, inner, isWanted)
    else if (entry.isFile()) yield* packFile(root, inner)
  }
}

/** A link is followed only at the top, where it stands for a part that is kept elsewhere, such as on a larger disk. */
export async function* tarOf(root: string, isWanted: (path: string) => boolean): AsyncGenerator<Buffer> {
  for (const name of (await readdir(root)).filter(isWanted)) {
    const stats = await stat(join(root, name)).catch(unlessMissing)
    if (stats?.isDirectory()) yield* packFolder(root, name, isWanted)
    else if (stats?.isFile()) yield* packFile(root, name)
  }
  yield Buffer.alloc(2 * BLOCK_BYTES)
}
