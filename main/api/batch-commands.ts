import type { Batch, Going } from '#main/batches/batch'
import type { Batches } from '#main/batches/batches'
import type { batchCommands as commands, batchStreams as streams } from '#shared/batch-commands'
import type { Caller, Handlers } from './handlers.ts'
import { whenGone } from './launches.ts'
import type { Lifetime } from './lifetime.ts'

interface BatchServices {
  batches: Batches
  lifetime: Lifetime
  liveViewEndpoint: (runId: string) => string
}

export function batchCommands({ batches, lifetime }: BatchServices): Pick<Handlers['commands'], keyof typeof commands> {
  /** The engine is held until the batch has finished or stopped. */
  function launch(batch: Batch, going: Going & { endsWithClient: boolean }, caller: Caller): void {
    const done = batches.run(batch, going)
    const stop = (): void => void batch.stop()
    lifetime.hold(done)
    if (going.endsWithClient) whenGone(caller, stop)
    void done.finally(() => {
      caller.gone.removeEventListener('abort', stop)
      lifetime.release(done)
    })
  }

  return {
    'batches.preview': (source) => batches.preview(source),
    'batches.start': async ({ options, skipsProblems, apiKey, endsWithClient, ...source }, caller) => {
      const batch = await batches.create(source, options, skipsProblems)
      launch(batch, { apiKey, endsWithClient }, caller)
      return { batchId: batch.record.id }
    },
    'batches.resume': async ({ batchId, ...going }, caller) => launch(await batches.get(batchId), going, caller),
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
