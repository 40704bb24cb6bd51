import { existingFolder } from '#main/base/store/folders'
import { findBrowser } from '#main/browser/launch/find-browser'
import { hasApiKey, saveApiKey } from '#main/models/api-keys'
import { testModel } from '#main/models/model'
import { findModelServers, listModels } from '#main/models/model-list'
import { GoalRun } from '#main/runs/kinds/goal/goal-run'
import { messageOf, refuse } from '#shared/errors'
import type { ModelChoice } from '#shared/model/settings'
import { secretsInAddresses } from '#shared/secrets/in-addresses'
import type { Handlers } from '../handlers.ts'
import { relaying } from '../transport/relaying.ts'
import { alertCommands, alertStreams } from './alert-commands.ts'
import { batchCommands, batchStreams } from './batch-commands.ts'
import { signInWithBrowser } from './browser-sign-in.ts'
import { historyCommands, historyStreams } from './history-commands.ts'
import { Launches, whenGone } from './launches.ts'
import { liveCommands, liveStreams } from './live-commands.ts'
import { memoryCommands } from './memory-commands.ts'
import { pdfCommands } from './pdf-commands.ts'
import { recordingCommands, recordingStreams } from './recording-commands.ts'
import { routineCommands } from './routine-commands.ts'
import { savingHandlers } from './saving-commands.ts'
import type { Services } from './services.ts'
import { showingCommands, showingStreams } from './showing-commands.ts'
import { sessionCommands } from './session-commands.ts'
import { triggerCommands, triggerStreams } from './trigger-commands.ts'
import { upkeepHandlers } from './upkeep-commands.ts'
import { vaultCommands } from './vault-commands.ts'

/** What each command does. Every transport goes through this one table. */
export function commandTable(services: Services): Handlers {
  const { host, store, vault, standingApprovals, offers, redactor, browsers, localModels, runs, lifetime } = services
  const { remote, allRuns, customActions } = services
  const launches = new Launches(lifetime, services)
  const { launch } = launches
  const tryModel = (model: ModelChoice, signal: AbortSignal, apiKey?: string): Promise<void> =>
    model.provider === 'local'
      ? localModels.test(model.name, signal)
      : testModel(model, { store, vault, redactor, apiKey }, signal)
  const saving = savingHandlers(services)
  const upkeep = upkeepHandlers(services, tryModel)

  async function followUp(runId: string, goal: string): Promise<GoalRun> {
    const run = GoalRun.of(runs.findLive(runId) ?? refuse('The browser of that run has been closed. Start a new run.'))
    await run.followUp(goal)
    return run
  }

  const handlers: Handlers = {
    commands: {
      'app.info': async (_, { onlyRunId, onlyWatches = false }) => ({
        version: host.version,
        onlyRunId,
        onlyWatches,
        browserProblem: await findBrowser().then(() => null, messageOf),
      }),
      'browser.warm': () => browsers.warm(),
      'engine.hold': (_, caller) => {
        lifetime.hold(caller.gone)
        whenGone(caller, () => lifetime.release(caller.gone))
      },
      'engine.release': async (_, caller) => {
        await launches.untilLetGo(caller)
        lifetime.release(caller.gone)
        return { ending: lifetime.isOver }
      },

      'runs.start': ({ apiKey, endsWithClient, ...request }, caller) =>
        launch(caller, () => allRuns.start(request, { apiKey }), endsWithClient),
      'runs.startTour': (_, caller) => launch(caller, () => runs.startTour()),
      'runs.again': ({ runId, ...amendments }, caller) => launch(caller, () => allRuns.again(runId, amendments)),
      'runs.resumeInterrupted': ({ runId, apiKey, endsWithClient }, caller) =>
        launch(caller, () => allRuns.resumeInterrupted(runId, apiKey), endsWithClient),
      'runs.followUp': ({ runId, goal, endsWithClient }, caller) =>
        launch(caller, () => followUp(runId, goal), endsWithClient),
      'runs.addresses': ({ runId }) => launches.addressesOf(allRuns.live(runId).id),
      'runs.list': () => allRuns.list(),
      'runs.delete': async ({ runId }) => {
        await services.batches.keepWritesOf(runId)
        await allRuns.delete(runId)
      },
      'runs.picture': ({ runId, step }) => runs.history.picture(runId, step),
      'runs.stop': ({ runId }) => allRuns.live(runId).stop(),
      ...liveCommands((runId) => runs.live(runId)),
      'runs.answerOffer': ({ runId, ...names }) => offers.answer(runId, names),
      'runs.answerAddressOffer': async ({ runId, origin, account }) => {
        await offers.answerAddress(runId, origin, account)
        const run = account !== undefined && runs.isLive(runId) ? runs.live(runId) : undefined
        // It may have been waiting for just this.
        if (run?.state.phase === 'needs_person' && (run.state.cause ?? 'step') === 'step') await run.resume()
      },
      'runs.useRealWindow': ({ runId }) => runs.live(runId).useRealWindow(),
      'runs.openAutomationEndpoint': async ({ runId }) => ({
        automationEndpoint: await runs.live(runId).openAutomationEndpoint(),
      }),
      'runs.openDownload': async ({ runId, path, reveal }) => {
        const live = runs.isLive(runId) ? runs.findLive(runId) : undefined
        const own = live?.downloads?.findLast(({ name }) => name === path)
        await host.openFile(own?.path ?? (await allRuns.download(runId, path)), { reveal })
      },

      'routines.run': ({ apiKey, endsWithClient, ...request }, caller) =>
        launch(caller, () => allRuns.replay(request, { apiKey }), endsWithClient),
      ...sessionCommands(runs, launch),
      ...historyCommands(services),
      ...pdfCommands(services),
      ...routineCommands(services),
      ...memoryCommands(services),
      ...saving.commands,
      ...recordingCommands(services.recordings, runs, launch),
      ...showingCommands(runs),
      ...batchCommands(services),
      ...triggerCommands(services.triggers),

      ...upkeep.commands,
      ...alertCommands(services.alerts),
      ...vaultCommands(services),
      'approvals.list': () => store.approvals.stored,
      'approvals.revoke': ({ id }) => standingApprovals.revoke(id),

      'actions.list': () => customActions.list(),
      'actions.act': ({ callId, action }) => customActions.call(callId).act(action),
      'actions.observe': ({ callId }) => customActions.call(callId).observe(),
      'actions.answer': ({ callId, ...answer }) => customActions.answer(callId, answer),

      'fleet.connect': (address) => remote.connect(address),
      'fleet.disconnect': () => remote.disconnect(),

      'mcp.setup': () => services.mcpAccess.setup(),
      'mcp.renewToken': () => services.mcpAccess.renewToken(),

      'settings.get': () => store.settings.stored,
      'settings.update': async (changes) => {
        if (secretsInAddresses(changes.model?.baseUrl ?? '').length > 0)
          refuse("The model's address holds a password or a key. Take that out, and give it as the API key.")
        const downloadFolder = changes.downloadFolder && (await existingFolder(changes.downloadFolder))
        // Unlike JSON, Electron's IPC carries a field that is undefined.
        const given = Object.entries({ ...changes, downloadFolder }).filter(([, value]) => value !== undefined)
        await store.settings.update((settings) => ({ ...settings, ...Object.fromEntries(given) }))
        if (changes.keepRunsDays) services.retention.sweep()
        if (changes.concurrentRuns) runs.recountSlots()
        return store.settings.data
      },
      'settings.hasApiKey': ({ provider }) => hasApiKey(provider, vault),
      'settings.setApiKey': ({ provider, apiKey }) => saveApiKey(provider, apiKey, { vault, redactor }),
      'settings.findModels': ({ baseUrl }) => findModelServers(baseUrl ? [baseUrl] : undefined),
      'settings.listModels': ({ apiKey, ...endpoint }, { unwanted }) =>
        listModels(endpoint, { store, vault, redactor, apiKey }, unwanted),
      'settings.testModel': ({ model, apiKey }, { unwanted }) => tryModel(model, unwanted, apiKey),
      'localModel.status': ({ name }, { gone }) => localModels.status(name, gone),
    },

    streams: {
      'runs.watchList': ({ newest }, signal) => allRuns.watchList(signal, newest),
      'runs.events': ({ runId, lastSteps }, signal) => allRuns.events(runId, signal, lastSteps),
      ...historyStreams(services),
      'runs.offer': ({ runId }, signal) => offers.watch(runId, signal),
      'runs.addressOffer': ({ runId }, signal) => offers.watchAddress(runId, signal),
      'accounts.signInWithBrowser': (account, signal) => signInWithBrowser(services, account, signal),
      'actions.serve': (offer, signal) => customActions.serve(offer, signal),
      'routines.watchList': (_, signal) => services.library.watch(signal),
      ...saving.streams,
      ...recordingStreams(services.recordings),
      ...alertStreams(services.alerts),
      ...showingStreams(runs),
      ...batchStreams(services),
      ...triggerStreams(services.triggers),
      'localModel.download': ({ name }, signal) => localModels.download(name, signal),
      'fleet.status': (_, signal) => remote.watchStatus(signal),
      ...upkeep.streams,
      ...liveStreams((runId) => runs.live(runId)),
    },
  }
  return relaying(handlers, allRuns, remote)
}
