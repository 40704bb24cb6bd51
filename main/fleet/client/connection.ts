import { join } from 'node:path'
import { z } from 'zod'
import type { Vault } from '#main/accounts/vault/vault'
import { isLoopback } from '#main/base/loopback/guard'
import { socketChannel } from '#main/base/loopback/sockets'
import { erase } from '#main/base/store/files'
import type { Redactor } from '#main/secrets/redactor'
import { Client } from '#shared/commands/client'
import { WheelhouseError } from '#shared/errors'
import { JobPage } from './jobs.ts'
import { ServerApi } from './server-api.ts'

const Address = z.object({ url: z.string(), token: z.string() })
type Address = z.infer<typeof Address>

/** The server that this data folder is connected to, if any. Its token is kept in the vault. */
export class Connection {
  readonly #path: string
  readonly #vault: Vault
  readonly #redactor: Redactor
  /** Undefined until the vault has been read. */
  #api: ServerApi | null | undefined
  #client: Promise<Client> | undefined

  constructor(dataFolder: string, vault: Vault, redactor: Redactor) {
    this.#path = join(dataFolder, 'vault', 'fleet.sealed')
    this.#vault = vault
    this.#redactor = redactor
  }

  /** Rejects while the vault is locked. */
  async find(): Promise<ServerApi | null> {
    if (this.#api !== undefined) return this.#api
    const address = await this.#vault.readSealed(this.#path, Address)
    return (this.#api ??= address && this.#apiOf(address))
  }

  async api(): Promise<ServerApi> {
    const api = await this.find()
    if (api) return api
    throw new WheelhouseError('usage', 'No server is connected. Connect one in Settings, under Workers.')
  }

  /** For all that is live. Calls reach the server in the order in which this was asked. */
  client(): Promise<Client> {
    if (this.#client) return this.#client
    const opening = this.api().then(async (api) => new Client(socketChannel(await api.openSocket('/watch'))))
    const forget = (): void => {
      if (this.#client === opening) this.#client = undefined
    }
    opening.then((client) => client.closed).then(forget, forget)
    return (this.#client = opening)
  }

  async connect(address: Address): Promise<void> {
    const { protocol, hostname } = new URL(address.url)
    if (protocol !== 'https:' && !isLoopback(hostname)) {
      const remedy = 'Use an https address, or a tunnel that ends on this computer.'
      throw new WheelhouseError('usage', `Passwords and keystrokes would cross the network unencrypted. ${remedy}`)
    }
    if (!/^[!-~]+$/.test(address.token)) throw new WheelhouseError('usage', 'That is no token. Copy it again.')
    await new ServerApi(address.url, address.token).ask('GET /jobs?limit=1', JobPage)
    await this.#vault.writeSealed(this.#path, address)
    this.hangUp()
    this.#api = this.#apiOf(address)
  }

  async disconnect(): Promise<void> {
    await erase(this.#path)
    this.#api = null
    this.hangUp()
  }

  hangUp(): void {
    this.#client?.then((client) => client.close()).catch(() => {})
    this.#client = undefined
  }

  #apiOf({ url, token }: Address): ServerApi {
    this.#redactor.add(token)
    return new ServerApi(url, token)
  }
}
