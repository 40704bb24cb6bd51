import { setFlagsFromString } from 'node:v8'
import { PASSPHRASE_VARIABLE } from '#main/accounts/vault/passphrase'
import { workerSettings } from '#main/fleet/worker/settings'
import { Worker } from '#main/fleet/worker/worker'
import { nodeHost } from '../engine/node-host.ts'
import { onEndSignal, reportError } from '../terminal/exit.ts'
import { loadDotEnv, takeVariable } from './dot-env.ts'

export async function work(): Promise<never> {
  // V8 would keep doubling its space for young objects, to over 100 MB that a worker has no use for.
  setFlagsFromString('--semi-space-growth-factor=1')
  await loadDotEnv()
  const worker = new Worker(nodeHost(), workerSettings(process.env), process.stdout)
  for (const secret of ['API_TOKEN', 'SERVER_TOKEN', PASSPHRASE_VARIABLE]) takeVariable(secret)
  onEndSignal(() => worker.drain())
  process.on('unhandledRejection', (error) => worker.log.error({ err: error }, 'A promise was left rejected'))
  await worker.work().catch(reportError)
  process.exit()
}
