import { itemsFor } from '#main/routines/record/showing/items'
import { addressOf, controlAt, listAt, outlineOf, valueAt } from '#main/routines/record/showing/pointing'
import type { Showing } from '#main/routines/record/showing/showing'
import type { Runs } from '#main/runs/runs'
import type { CommandName, StreamName } from '#shared/commands'
import type { Handlers } from '../handlers.ts'

type Named<Name> = Extract<Name, `showing.${string}`>

export function showingCommands(runs: Runs): Pick<Handlers['commands'], Named<CommandName>> {
  const showing = (runId: string): Promise<Showing> => runs.live(runId).showing()
  return {
    'showing.outline': async ({ runId, point, sought }) => outlineOf((await showing(runId)).turn, point, sought),
    'showing.value': async ({ runId, point }) => valueAt((await showing(runId)).turn, point),
    'showing.list': async ({ runId, point }) => listAt((await showing(runId)).turn, point),
    'showing.control': async ({ runId, point }) => controlAt((await showing(runId)).turn, point),
    'showing.address': async ({ runId }) => addressOf((await showing(runId)).turn),
    'showing.mark': async ({ runId, mark }) => (await showing(runId)).mark(mark),
    'showing.unmark': async ({ runId }) => (await showing(runId)).unmark(),
    'showing.items': async ({ runId, step }) => itemsFor(step, (await showing(runId)).scope),
  }
}

export function showingStreams(runs: Runs): Pick<Handlers['streams'], Named<StreamName>> {
  return {
    async *'showing.watch'({ runId }, signal) {
      yield* (await runs.live(runId).showing()).watch(signal)
    },
  }
}
