import { createDecider } from '#main/agent/create-decider'
import { Server } from '#main/api/transport/server'
import { type Cleanup, withCleanups } from '#main/base/cleanups'
import { isLoopback, LOOPBACK } from '#main/base/loopback/guard'
import { type LogOptions, streamLog } from '#main/base/store/log'
import type { Host } from '#main/host'
import { LocalModels } from '#main/models/local/local-models'
import type { DeciderChoice } from '#shared/model/runs'
import { openScratch, removeStaleScratches } from '../scratch.ts'
import { Database } from './database.ts'
import { Claims } from './jobs/claims.ts'
import { GrantSeal } from './jobs/grant-seal.ts'
import { Jobs } from './jobs/jobs.ts'
import { Leases } from './jobs/leases.ts'
import { Queue } from './jobs/queue.ts'
import { Links } from './links.ts'
import { Metrics } from './metrics.ts'
import { migrate } from './migrations.ts'
import { ownToken } from './own-token.ts'
import { adminRoutes } from './routes/admin-routes.ts'
import { httpApp } from './routes/http.ts'
import { jobRoutes } from './routes/job-routes.ts'
import { openApiRoute } from './routes/openapi.ts'
import { workerRoutes } from './routes/worker-routes.ts'
import { Tokens } from './tokens.ts'
import { runUpkeep } from './upkeep.ts'

export interface ServerOptions {
  postgresUrl: string
  port?: number
  /** The address to listen on. */
  host?: string
  /** The names by which a proxy on this machine calls it. */
  hostNames?: string[]
  /** How the other servers reach this one. */
  peerUrl?: string
  decider?: DeciderChoice
  leaseMs?: number
  keepDays?: number
  token?: string
  /** Without one, no job can be granted a secret. */
  passphrase?: string
  logging: LogOptions
}

export interface FleetServer {
  url: string
  token: string
  close(): Promise<void>
}

export const LEASE_MS = 15_000

async function assemble(host: Host, options: ServerOptions, cleanups: Cleanup[]): Promise<Omit<FleetServer, 'close'>> {
  const { postgresUrl, port = 0, host: address = LOOPBACK, leaseMs = LEASE_MS, keepDays } = options
  const { version } = host

  await removeStaleScratches()
  const scratch = await openScratch()
  cleanups.push(() => scratch.remove())
  const log = streamLog(options.logging, (text) => scratch.redactor.text(text))
  const localModels = new LocalModels(host)
  cleanups.push(() => localModels.close())
  const decider = await createDecider(options.decider ?? { kind: 'none' }, { ...scratch, localModels })

  const database = new Database(postgresUrl)
  const { sql } = database
  cleanups.push(() => database.close())
  await migrate(database)
  const queue = await Queue.open(postgresUrl, log)
  cleanups.push(() => queue.close())
  const seal = await GrantSeal.open(sql, options.passphrase)
  const tokens = new Tokens(sql)
  const token = await ownToken(tokens, host.dataFolder, options.token)

  const server = new Server(address)
  const url = await server.listen(port)
  cleanups.push(() => server.close())

  const metrics = new Metrics()
  const jobs = new Jobs(database, queue, seal)
  const parts = { database, sql, queue, seal, tokens, metrics, jobs, log, leaseMs, version, decider }
  const leases = new Leases(parts)
  const claims = new Claims({ ...parts, checksEndings: decider?.check !== undefined })
  const routes = [...workerRoutes({ ...parts, claims, leases }), ...jobRoutes(parts), ...adminRoutes(parts)]
  server.routes = httpApp([...routes, openApiRoute(routes, version)], {
    ...parts,
    links: new Links(sql, options.peerUrl ?? url),
    hostNames: isLoopback(address) ? (options.hostNames ?? []) : 'any',
  })

  const closing = new AbortController()
  const upkeep = runUpkeep({ ...parts, leases, keepDays }, closing.signal)
  cleanups.push(() => {
    closing.abort()
    return upkeep
  })
  log.info({ version, url }, 'The server has started')
  return { url, token }
}

/** The API of a fleet. All that it knows is in PostgreSQL, so several can share one database and any can die. */
export function openServer(host: Host, options: ServerOptions): Promise<FleetServer> {
  return withCleanups((cleanups) => assemble(host, options, cleanups))
}
