import { setTimeout as sleep } from 'node:timers/promises'
import type { Answerer } from '#main/api/dispatcher'
import { FULL_ACCESS } from '#main/api/tokens'
import { limitedChannel } from '#main/api/transport/channels'
import { serveChannel } from '#main/api/transport/serve-channel'
import type { Log } from '#main/base/store/log'
import type { ServerApi } from '#main/fleet/client/server-api'
import { run } from '#shared/commands/contract'
import { messageOf, WheelhouseError } from '#shared/errors'

const REDIAL_MS = 1000

interface LinkOptions {
  api: ServerApi
  runnerId: string
  log: Log
  answererOf(jobId: string): Answerer | undefined
}

/** Keeps a connection to the server open until the signal aborts. Operators come in over it: a worker has no port. */
export async function keepLinked(options: LinkOptions, signal: AbortSignal): Promise<void> {
  const { api, runnerId, log } = options
  function jobOf(input: unknown): Answerer {
    const answerer = options.answererOf(run.parse(input).runId)
    if (answerer) return answerer
    throw new WheelhouseError('unavailable', 'The worker is not running this job.')
  }
  const answerer: Answerer = {
    call: async (name, input, caller) => jobOf(input).call(name, input, caller),
    async *watch(name, input, access, stop) {
      yield* jobOf(input).watch(name, input, access, stop)
    },
  }

  let hasComplained = false
  do {
    try {
      const socket = await api.openSocket(`/link?${new URLSearchParams({ runner_id: runnerId }).toString()}`)
      const hangUp = (): void => socket.terminate()
      const serving = serveChannel(limitedChannel(socket), FULL_ACCESS, answerer)
      hasComplained = false
      signal.addEventListener('abort', hangUp)
      if (signal.aborted) hangUp()
      await serving
      signal.removeEventListener('abort', hangUp)
    } catch (error) {
      if (!hasComplained) log.warn({ reason: messageOf(error) }, 'No operator can reach this worker for now')
      hasComplained = true
    }
  } while (await sleep(REDIAL_MS, true, { signal }).catch(() => false))
}
