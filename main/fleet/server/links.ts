import type { WebSocket } from 'ws'
import { z } from 'zod'
import { socketChannel } from '#main/base/loopback/sockets'
import { Client } from '#shared/commands/client'
import type { Sql } from './database.ts'

const Row = z.object({ server_url: z.string() })
const OUT_OF_TOUCH = { reason: 'Its worker has dropped out of touch.', needs_person: false }

/** The connections that workers have opened to this server. Over them it is the client, and they answer. */
export class Links {
  readonly #sql: Sql
  readonly #ownUrl: string
  readonly #clients = new Map<string, Client>()

  constructor(sql: Sql, ownUrl: string) {
    this.#sql = sql
    this.#ownUrl = ownUrl
  }

  async accept(holder: string, socket: WebSocket): Promise<void> {
    const client = new Client(socketChannel(socket))
    this.#clients.set(holder, client)
    const own = [holder, this.#ownUrl]
    await this.#sql
      .executeSql(
        'INSERT INTO wheelhouse.links VALUES ($1, $2) ON CONFLICT (holder) DO UPDATE SET server_url = $2',
        own,
      )
      .catch(() => client.close())
    await client.closed
    if (this.#clients.get(holder) !== client) return
    this.#clients.delete(holder)
    await this.#sql
      .executeSql('DELETE FROM wheelhouse.links WHERE holder = $1 AND server_url = $2', own)
      .catch(() => {})
    // Only its lease can prove it dead. If it is not, its next heartbeat takes this back.
    await this.#sql
      .executeSql("UPDATE wheelhouse.jobs SET waits = $2 WHERE holder = $1 AND status = 'running'", [
        holder,
        JSON.stringify(OUT_OF_TOUCH),
      ])
      .catch(() => {})
  }

  /** The worker itself, or the address of the server to which it is linked. */
  async find(holder: string): Promise<Client | string | undefined> {
    const [row] = await this.#sql.rows(Row, 'SELECT server_url FROM wheelhouse.links WHERE holder = $1', [holder])
    return row && row.server_url !== this.#ownUrl ? row.server_url : this.#clients.get(holder)
  }
}
