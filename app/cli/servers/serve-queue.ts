import { z } from 'zod'
import { takePassphrase } from '#main/accounts/vault/passphrase'
import { LogLevel } from '#main/base/store/log'
import { openServer } from '#main/fleet/server/server'
import { WebAddress } from '#shared/text/address'
import { nodeHost } from '../engine/node-host.ts'
import { deciderOf, type OptionFlags, parse } from '../runs/run-request.ts'
import { onEndSignal, reportError } from '../terminal/exit.ts'
import { printJson, printText } from '../terminal/terminal.ts'
import { loadDotEnv, takeVariable } from './dot-env.ts'

export const PostgresUrl = z
  .string()
  .regex(/^postgres(ql)?:\/\//, 'Give an address such as postgres://user@localhost/wheelhouse')

export interface QueueFlags extends Pick<OptionFlags, 'model' | 'baseUrl' | 'decider'> {
  queue: string
  port?: number
  host?: string
  hostName?: string[]
  peerUrl?: string
  leaseMs?: string
  keepDays?: string
  json?: true
}

export async function serveQueue(flags: QueueFlags): Promise<never> {
  await loadDotEnv()
  const server = await openServer(nodeHost(), {
    postgresUrl: parse('--queue', PostgresUrl, flags.queue),
    port: flags.port,
    host: flags.host,
    hostNames: flags.hostName,
    peerUrl: parse('--peer-url', WebAddress.optional(), flags.peerUrl),
    decider: deciderOf(flags),
    leaseMs: parse('--lease-ms', z.coerce.number().int().min(500).max(3_600_000).optional(), flags.leaseMs),
    keepDays: parse('--keep-days', z.coerce.number().positive().max(36_500).optional(), flags.keepDays),
    token: takeVariable('SERVER_TOKEN'),
    passphrase: takePassphrase(),
    logging: { level: parse('LOG_LEVEL', LogLevel, process.env.LOG_LEVEL || undefined), stream: process.stderr },
  })
  const signalled = new Promise<void>((resolve) => onEndSignal(resolve))
  const { url, token } = server
  if (flags.json) printJson({ event: 'listening', url, token })
  else printText(`The server is running until you press Ctrl+C.\nAPI:    ${url}\nToken:  ${token}`)
  await signalled
  await server.close().catch(reportError)
  process.exit()
}
