import { itemsFor } from '#main/routines/record/showing/items'
import type { Showing } from '#main/routines/record/showing/showing'
import type { Runs } from '#main/runs/runs'
import type { CommandName, StreamName } from '#shared/commands'
import type { Handlers } from '../handlers.ts'

type Named<Name> = Extract<Name, `showing.${string}`>

export function showingCommands(runs: Runs): Pick<Handlers['commands'], Named<CommandName>> {
  const showing = (runId: string): Promise<Showing> => runs.live(runId).showing()
  return {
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
