import { Vault } from '#main/accounts/vault/vault'
import { CustomActions } from '#main/actions/custom/custom-actions'
import { Alerts } from '#main/alerts/alerts'
import { emailChannel } from '#main/alerts/channels/email'
import { NtfyChannel } from '#main/alerts/channels/ntfy/ntfy-channel'
import { webhookChannel } from '#main/alerts/channels/webhook'
import { Dispatcher } from '#main/api/dispatcher'
import { commandTable } from '#main/api/handlers/table'
import { Lifetime } from '#main/api/lifetime'
import { McpAccess, usualPorts } from '#main/api/mcp/access'
import { FULL_ACCESS, Tokens } from '#main/api/tokens'
import { channelPair } from '#main/api/transport/channels'
import { routes } from '#main/api/transport/routes'
import { serveChannel } from '#main/api/transport/serve-channel'
import { Server } from '#main/api/transport/server'
import { Batches } from '#main/automation/batches/batches'
import { type Clock, SYSTEM_CLOCK } from '#main/automation/triggers/clock'
import { Triggers } from '#main/automation/triggers/triggers'
import { withCleanups, type Cleanup } from '#main/base/cleanups'
import { exemptThisComputer } from '#main/base/network/proxies'
import { findOwner, type Owner, takeLock } from '#main/base/store/lock'
import { type Log, openLog } from '#main/base/store/log'
import { Store } from '#main/base/store/store'
import { BrowserPool } from '#main/browser/launch/pool'
import { Profiles } from '#main/browser/profiles/profiles'
import { AllRuns } from '#main/fleet/client/all-runs'
import { RemoteRuns } from '#main/fleet/client/remote-runs'
import type { Host } from '#main/host'
import { LocalModels } from '#main/models/local/local-models'
import { StandingApprovals } from '#main/policy/standing-approvals'
import { Environments } from '#main/routines/environments'
import { Filing } from '#main/routines/filing/filing'
import { Library } from '#main/routines/library'
import { Recordings } from '#main/routines/record/recordings/recordings'
import { Retention } from '#main/runs/history/retention'
import { Runs } from '#main/runs/runs'
import { Offers } from '#main/runs/sign-in/offers'
import { Redactor } from '#main/secrets/redactor'
import { finishRestore } from '#main/upkeep/restore'
import { Client } from '#shared/commands/client'
import type { Channel } from '#shared/commands/protocol'
import { WheelhouseError } from '#shared/errors'

export class FolderInUse extends WheelhouseError {
  constructor(dataFolder: string, { pid, url }: Owner) {
    const remedy = 'Close it first, or set WHEELHOUSE_HOME to another folder.'
    super('failed', `Another Wheelhouse (process ${pid}, at ${url}) is already using ${dataFolder}. ${remedy}`)
  }
}

export interface EngineOptions {
  /** The default is the folder's usual one, or else any that is free. */
  port?: number
  /** Decides when the engine is no longer needed. The default keeps it until `close`, and only then do triggers run. */
  lifetime?: Lifetime
  /** That of the triggers. */
  clock?: Clock
  /** Browsers that outlive the engine, in place of its own. */
  browsers?: BrowserPool
}

/** The owner of a data folder, with all its parts wired together. */
export interface Engine {
  readonly url: string
  readonly token: string
  /** Opens the whole UI in a browser. */
  readonly viewUrl: string
  readonly runs: Runs
  readonly log: Log
  /** A channel for a client in this process. */
  connect(): Channel
  /** Interrupts the runs that are left, and gives up the folder. */
  close(): Promise<void>
}

async function assemble(host: Host, options: EngineOptions, cleanups: Cleanup[]): Promise<Omit<Engine, 'close'>> {
  const { port, lifetime = new Lifetime(), clock = SYSTEM_CLOCK } = options
  const { dataFolder } = host
  exemptThisComputer()
  const tokens = new Tokens()
  const redactor = new Redactor()

  // The port comes first, because the lock has to name it.
  const server = new Server()
  const url = await server.listen(...(port === undefined ? [...usualPorts(dataFolder), 0] : [port]))
  cleanups.push(() => server.close())
  const viewUrl = (token: string): string => `${url}/view/${token}/`
  const liveViewEndpoint = (runId: string): string => viewUrl(tokens.forRun(runId))
  const watchEndpoint = (runId: string): string => viewUrl(tokens.forRun(runId, 'watch'))

  const claim = await takeLock(dataFolder, { url, token: tokens.engine })
  if ('owner' in claim) throw new FolderInUse(dataFolder, claim.owner)
  cleanups.push(() => claim.lock.release())

  const ofLog = new Redactor(redactor, { hidesKeysInAddresses: true })
  const logFile = openLog(dataFolder, (line) => ofLog.text(line))
  const { log } = logFile
  cleanups.push(() => logFile.close())

  const isJustRestored = await finishRestore(dataFolder)
  const store = await Store.open(dataFolder)
  cleanups.push(() => store.close())

  const vault = await Vault.open(dataFolder, redactor)
  cleanups.push(() => vault.close())

  const customActions = new CustomActions()
  const [library, environments] = await Promise.all([
    Library.open(dataFolder, vault.values, customActions),
    Environments.open(dataFolder, vault.values),
  ])
  cleanups.push(() => Promise.all([library.close(), environments.close()]))

  const filing = await Filing.open(dataFolder, { store, library, log })
  cleanups.push(() => filing.close())

  // Clients stay connected while the runs close, to hear how they ended.
  const localChannels = new Set<Channel>()
  cleanups.push(() => {
    server.disconnectAll()
    for (const channel of localChannels) channel.close()
  })

  const ntfy = await NtfyChannel.open(dataFolder, log)
  cleanups.push(() => ntfy.close())
  const channels = { email: emailChannel, webhook: webhookChannel, ntfy }
  // It closes after the runs, and so still sends what their endings raise.
  const alerts = await Alerts.open({ host, vault, redactor, log, keys: [tokens.engine], channels })
  cleanups.push(() => alerts.close())
  if (!options.lifetime) alerts.start()

  const browsers = options.browsers ?? new BrowserPool()
  if (!options.browsers) cleanups.push(() => browsers.close())

  const profiles = new Profiles()
  vault.accounts.eraseProfilesWith((path) => profiles.erase(path))
  cleanups.push(() => profiles.close())

  const localModels = new LocalModels(host)
  cleanups.push(() => localModels.close())

  const standingApprovals = new StandingApprovals(store.approvals)
  const services = {
    host,
    store,
    vault,
    alerts,
    standingApprovals,
    offers: new Offers(vault),
    filing,
    redactor,
    browsers,
    profiles,
    localModels,
    customActions,
    library,
    environments,
    liveViewEndpoint,
  }
  const runs = await Runs.open({ ...services, log, engineUrl: url }, { isJustRestored })
  const recordings = await Recordings.open(dataFolder, { ...services, log })
  cleanups.push(() => runs.close().finally(() => recordings.close()))

  const remote = await RemoteRuns.open(services)
  cleanups.push(() => remote.close())
  const allRuns = new AllRuns(runs, remote, { ...services, engineUrl: url })

  const batches = await Batches.open({ ...services, runs: allRuns })
  const triggers = await Triggers.open({ ...services, runs: allRuns, batches, log, clock, engineUrl: url })
  // With the fleet let go first, a batch that is closed leaves its jobs in the queue.
  cleanups.push(() => Promise.all([remote.close(), triggers.close(), batches.close()]))
  await Promise.all([library.sealSecrets(), environments.sealSecrets(), batches.sealSecrets()])
  if (!options.lifetime) triggers.start()

  const retention = new Retention({ store, runs, batches, log })
  cleanups.push(() => retention.close())

  const mcpAccess = await McpAccess.open(host, url)
  cleanups.push(() => mcpAccess.close())

  const table = commandTable({
    ...services,
    mcpAccess,
    runs,
    remote,
    allRuns,
    recordings,
    batches,
    retention,
    triggers,
    lifetime,
    watchEndpoint,
  })
  const dispatcher = new Dispatcher(table, redactor, log)
  server.routes = routes(dispatcher, tokens, host.rendererFolder, { access: mcpAccess, connect }, triggers)
  ntfy.start(new Client(connect()), alerts.destinations, { listensAlways: !options.lifetime })
  log.info({ version: host.version, url }, 'The engine has started')
  cleanups.push(() => {
    log.info('The engine is stopping')
    lifetime.end()
    server.routes = null
  })

  function connect(): Channel {
    const [ours, theirs] = channelPair()
    localChannels.add(ours)
    void serveChannel(ours, FULL_ACCESS, dispatcher).then(() => localChannels.delete(ours))
    return theirs
  }

  return { url, token: tokens.engine, viewUrl: viewUrl(tokens.engine), runs, log, connect }
}

/** Rejects with `FolderInUse` when another engine owns the host's data folder. */
export async function openEngine(host: Host, options: EngineOptions = {}): Promise<Engine> {
  // The lock would say so too, but the owner may be on the very port that was asked for.
  const owner = await findOwner(host.dataFolder)
  if (owner) throw new FolderInUse(host.dataFolder, owner)

  return withCleanups((cleanups) => assemble(host, options, cleanups))
}
