import { randomUUID } from 'node:crypto'
import type { Worker } from 'playwright-core'
import workerSource from '../in-page/page-world/worker-world.ts?page-script'
import type { Release, WorkerWorld } from '../in-page/page-world/world-events.ts'
import { PageSignal } from '../tabs/page-signal.ts'
import type { SocketOwner } from './outbox.ts'

/** Holds the messages that a page's worker sends on sockets, until the worker ends. */
export async function holdWorkersMessages(
  worker: Worker,
  hear: (signal: PageSignal, owner: SocketOwner) => void,
): Promise<void> {
  const world = await worker.evaluateHandle<WorkerWorld>(`${workerSource}.install()`)
  const owner = {
    id: randomUUID(),
    isAlive: true,
    release: (release: Release): Promise<void> => world.evaluate((own, given) => own.release(given), release),
  }
  try {
    for (;;)
      for (const each of await world.evaluate((own) => own.takeSignals())) {
        const { data: signal } = PageSignal.safeParse(each)
        if (signal) hear(signal, owner)
      }
  } finally {
    owner.isAlive = false
  }
}
