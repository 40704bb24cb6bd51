import type { Memory } from '#main/routines/filing/memory'
import type { memoryCommands as contracts } from '#shared/commands/memory'
import { refuse } from '#shared/errors'
import type { Memo } from '#shared/model/memory'
import type { RunEvent } from '#shared/model/runs/events'
import type { Handlers } from '../handlers.ts'
import type { Services } from './services.ts'

/** The very last run may have failed before it came to its list, or been in another environment. */
const MOST_RUNS_SEARCHED = 10
/** It stands for the run that noted an item. */
const BY_HAND = 'by hand'

export function memoryCommands({
  filing,
  library,
  allRuns,
}: Services): Pick<Handlers['commands'], keyof typeof contracts> {
  const idOf = (routine: string): string => library.summary(routine).id
  const memoryOf = (routine: string): Promise<Memory> => filing.memoryOf(idOf(routine))

  /** For each topic, the items that the latest run to come to it took for new. */
  async function latestItems(routine: string): Promise<Memo[]> {
    const id = idOf(routine)
    const runs = allRuns
      .list()
      .filter(({ routineId, isRehearsal, isRemote }) => routineId === id && !isRehearsal && !isRemote)
      .toSorted((one, other) => other.createdAt.localeCompare(one.createdAt))
    let items: Memo[] = []
    for (const run of runs.slice(0, MOST_RUNS_SEARCHED)) {
      const events = await allRuns.eventsSoFar(run.id).catch((): RunEvent[] => [])
      const known = new Set(items.map(({ topic }) => topic))
      const own = events.flatMap((event) => (event.type === 'picked' ? event.memos : []))
      items = [...items, ...own.filter(({ topic }) => !known.has(topic))]
    }
    return items
  }

  return {
    'memory.list': async ({ routine, ...wanted }) => (await memoryOf(routine)).list(wanted),
    'memory.listUndone': async ({ routine, ...wanted }) =>
      (await memoryOf(routine)).undoneAmong(await latestItems(routine), wanted),
    'memory.markDone': async ({ routine, topic, entry }) => {
      const item =
        (await latestItems(routine)).find((memo) => memo.topic === topic && memo.id === entry && !memo.value) ??
        refuse('The latest runs of this routine had no such item.')
      await (await memoryOf(routine)).remember([item], { runId: BY_HAND, at: new Date().toISOString() })
    },
    'memory.forget': async ({ routine, ...which }) => ({ count: await filing.forget(idOf(routine), which) }),
  }
}
