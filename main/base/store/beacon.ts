import { once } from 'node:events'
import { connect, createServer, type Server, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { hasCode } from './files.ts'

// A beacon is a local socket that shows that a process is alive. The operating system answers for a process that is
// busy or suspended, and refuses once it has died. A heartbeat gets the first wrong, and a process id the second.

/** macOS has the lowest limit of the supported systems. */
const LONGEST_SOCKET_PATH = 103

export interface Beacon {
  path: string
  close(): void
}

async function listen(path: string): Promise<Server> {
  // Callers are never hung up on, so that they can tell when this process ends.
  const server = createServer((socket) => socket.on('error', () => {}).unref())
  await once(server.listen(path).unref(), 'listening')
  return server
}

/** The caller must give an `id` that has never been used before. */
export async function startBeacon(folder: string, id: string): Promise<Beacon> {
  const name = `wheelhouse-${id}`
  const fallback = process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : join(tmpdir(), `${name}.sock`)
  const preferred = join(folder, `${name}.sock`)
  const fits = process.platform !== 'win32' && Buffer.byteLength(preferred) <= LONGEST_SOCKET_PATH
  // Some file systems cannot hold a socket.
  const beside = fits ? await listen(preferred).catch(() => null) : null
  const server = beside ?? (await listen(fallback))
  return { path: beside ? preferred : fallback, close: () => void server.close() }
}

/** A connection that closes when the beacon's process ends, or null if that process has ended already. */
export async function connectToBeacon(path: string): Promise<Socket | null> {
  const socket = connect(path)
  try {
    await once(socket, 'connect')
    return socket.on('error', () => {}).resume()
  } catch (error) {
    if (hasCode(error, 'ECONNREFUSED', 'ECONNRESET', 'ENOENT')) return null
    throw error
  }
}
