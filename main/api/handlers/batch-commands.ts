import type { Batches, StartedBatch } from '#main/automation/batches/batches'
import type { batchCommands as commands, batchStreams as streams } from '#shared/commands/batches'
import type { Caller, Handlers } from '../handlers.ts'
import type { Lifetime } from '../lifetime.ts'
import { whenGone } from './launches.ts'

interface BatchServices {
  batches: Batches
  lifetime: Lifetime
  liveViewEndpoint: (runId: string) => string
}

export function batchCommands({ batches, lifetime }: BatchServices): Pick<Handlers['commands'], keyof typeof commands> {
  /** The engine is held until the batch has finished or stopped. */
  function launch({ batch, done }: StartedBatch, endsWithClient: boolean, caller: Caller): void {
    const stop = (): void => void batch.stop()
    lifetime.hold(done)
    if (endsWithClient) whenGone(caller, stop)
    void done.finally(() => {
      caller.gone.removeEventListener('abort', stop)
      lifetime.release(done)
    })
  }

  return {
    'batches.preview': ({ environment, ...source }) => batches.preview(source, environment),
    'batches.start': async ({ options, skipsProblems, leftOut, again, apiKey, endsWithClient, ...source }, caller) => {
      const stint = await batches.start(source, options, { skipsProblems, leftOut, again }, { apiKey })
      launch(stint, endsWithClient, caller)
      return { batchId: stint.batch.record.id }
    },
    'batches.resume': async ({ batchId, version, endsWithClient, ...going }, caller) =>
      launch(await batches.resume(batchId, going, version), endsWithClient, caller),
    'batches.correct': ({ batchId, row, values }) => batches.correct(batchId, row, values),
    'batches.stop': async ({ batchId }) => (await batches.get(batchId)).stop(),
    'batches.delete': ({ batchId }) => batches.delete(batchId),
    'batches.list': ({ routine }) => batches.list(routine),
    'batches.export': async ({ batchId, format }) => {
      const { fileName, bytes } = await batches.export(batchId, format)
      return { fileName, base64: bytes.toString('base64') }
    },
  }
}

export function batchStreams({
  batches,
  liveViewEndpoint,
}: BatchServices): Pick<Handlers['streams'], keyof typeof streams> {
  return {
    'batches.watchList': ({ routine }, signal) => batches.watchList(routine, signal),
    async *'batches.watch'({ batchId }, signal) {
      for await (const { batch, rows } of batches.watch(batchId, signal)) {
        const runId = rows.find(({ status }) => status === 'waiting')?.runId
        yield { batch, rows, liveViewEndpoint: runId ? liveViewEndpoint(runId) : null }
      }
    },
  }
}
