import type { Store } from '#main/base/store/store'
import type { AllRuns } from '#main/fleet/client/all-runs'
import type { Retention } from '#main/runs/history/retention'
import type { Runs } from '#main/runs/runs'
import type * as contracts from '#shared/commands/upkeep'
import type { Handlers } from '../handlers.ts'

interface HistoryServices {
  store: Store
  runs: Runs
  allRuns: AllRuns
  retention: Retention
}

export function historyCommands({
  store,
  runs,
  retention,
}: HistoryServices): Pick<Handlers['commands'], keyof typeof contracts.historyCommands> {
  return {
    'history.diskUse': async () => {
      await retention.settled()
      return { ...(await runs.history.onDisk(runs.history.list())), otherBytes: await store.bytesBesideRuns() }
    },
    'history.previewRetention': ({ days }) => retention.preview(days),
  }
}

export function historyStreams({
  allRuns,
}: HistoryServices): Pick<Handlers['streams'], keyof typeof contracts.historyStreams> {
  return { 'history.search': (search, signal) => allRuns.watchSearch(search, signal) }
}
