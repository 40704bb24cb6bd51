import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { WebSocket } from 'ws'
import { socketChannel } from '#main/base/loopback/sockets'
import { findOwner, type Owner } from '#main/base/store/lock'
import type { Channel } from '#shared/commands/protocol'
import { messageOf, WheelhouseError } from '#shared/errors'

const PATIENCE_MS = 30_000
const RETRY_MS = 25

async function openChannel({ url, token }: Owner): Promise<Channel> {
  const headers = { authorization: `Bearer ${token}` }
  const socket = new WebSocket(`${url.replace(/^http/, 'ws')}/ws`, { headers, handshakeTimeout: PATIENCE_MS })
  await once(socket, 'open')
  return socketChannel(socket)
}

/** Connects to the folder's owner, waiting for one that is starting or stopping. Null means that there is none. */
export async function connectToOwner(dataFolder: string): Promise<{ owner: Owner; channel: Channel } | null> {
  const deadline = Date.now() + PATIENCE_MS
  for (let owner = await findOwner(dataFolder); owner; owner = await findOwner(dataFolder)) {
    try {
      return { owner, channel: await openChannel(owner) }
    } catch (error) {
      if (Date.now() >= deadline) {
        const problem = `Wheelhouse (process ${owner.pid}) is using ${dataFolder} but does not answer`
        throw new WheelhouseError('failed', `${problem} (${messageOf(error)}). Resume or end it, then try again.`)
      }
      await sleep(RETRY_MS)
    }
  }
  return null
}
