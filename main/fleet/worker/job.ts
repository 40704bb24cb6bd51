import { once } from 'node:events'
import { join } from 'node:path'
import { CustomActions } from '#main/actions/custom/custom-actions'
import { Dispatcher, type SomeHandlers } from '#main/api/dispatcher'
import { liveCommands, liveStreams } from '#main/api/handlers/live-commands'
import { Changes } from '#main/base/changes'
import type { Log } from '#main/base/store/log'
import type { BrowserPool } from '#main/browser/launch/pool'
import type { ServerApi } from '#main/fleet/client/server-api'
import type { Host } from '#main/host'
import { StandingApprovals } from '#main/policy/standing-approvals'
import { reasonToWait } from '#main/runs/core/attention'
import type { Run } from '#main/runs/core/run'
import { WaitLimit } from '#main/runs/core/wait-limit'
import { Slots } from '#main/runs/core/slots'
import { readPicture } from '#main/runs/core/steps/pictures'
import { createRun } from '#main/runs/kinds/create-run'
import { secretsIn } from '#main/secrets/scrub'
import { messageOf } from '#shared/errors'
import { failed, type Finished, interrupted } from '#shared/model/runs/endings'
import { downloadsOf } from '#shared/model/runs/events'
import { factsOf } from '#shared/model/runs/run-facts'
import { writesOfAllTries } from '#shared/model/runs/tries'
import { type Claim, type Finish, JobSpec } from '../protocol.ts'
import { openScratch, type Scratch } from '../scratch.ts'
import { canBeSent, filesOf, keepIn, lastPicture } from './artifacts.ts'
import { Lease } from './lease.ts'
import { Reporter } from './reporter.ts'
import type { WorkerSettings } from './settings.ts'
import { setUp } from './setup.ts'

const SHUTTING_DOWN = 'Its worker was shut down.'

export interface JobServices {
  host: Host
  api: ServerApi
  settings: WorkerSettings
  browsers: BrowserPool
  log: Log
}

/** One claimed job, from its folder's making to its removal. It shares only the browser's process with others. */
export class Job {
  readonly id: string
  /** Answers the operator, once the run has begun. */
  dispatcher: Dispatcher | undefined
  readonly #claim: Claim
  readonly #services: JobServices
  readonly #log: Log
  readonly #lease: Lease
  readonly #changes = new Changes()
  #scratch: Scratch | undefined
  #isDraining = false
  #isCutOff = false

  constructor(claim: Claim, services: JobServices) {
    this.id = String(claim.id)
    this.#claim = claim
    this.#services = services
    this.#log = services.log.child({ job: this.id })
    this.#lease = new Lease({ api: services.api, runnerId: services.settings.RUNNER_ID, claim, log: this.#log })
  }

  redact(text: string): string {
    return this.#scratch?.redactor.text(text) ?? text
  }

  /** From now on it does not wait for a person. With `atOnce`, it does not go on either. */
  drain({ atOnce }: { atOnce: boolean }): void {
    this.#isDraining = true
    this.#isCutOff ||= atOnce
    this.#changes.notify()
  }

  abandon(reason: string): void {
    this.#lease.giveUp(reason)
  }

  /** Never rejects. */
  async work(): Promise<void> {
    this.#log.info({ mode: this.#claim.execution_mode, attempt: this.#claim.attempt }, 'A job has begun')
    try {
      const { status, error } = await this.#runAndReport((this.#scratch = await openScratch()))
      this.#log.info({ status, error }, 'A job has ended')
    } catch (error) {
      if (this.#lease.lost.aborted) this.#log.warn({ reason: messageOf(error) }, 'A job has lost its lease')
      else this.#log.error({ err: error }, 'A job broke')
    } finally {
      await this.#scratch?.remove().catch((error: unknown) => this.#log.error({ err: error }, 'A folder was left'))
    }
  }

  async #runAndReport(scratch: Scratch): Promise<Finished> {
    const started = await this.#start(scratch).catch((error: unknown) => failed(this.redact(messageOf(error))))
    if ('phase' in started) {
      await this.#lease.report('finish', { status: 'failed', error: started.error })
      return started
    }
    const { run, reporter } = started
    const beat = (): void => void (this.#lease.isIdle && reporter.heartbeat().catch(() => {}))
    const pulse = setInterval(beat, this.#claim.lease_ms / 3)
    try {
      const ending = await this.#attend(run, reporter)
      await this.#finish(run, reporter, ending, scratch.store.runFolder(run.id))
      return ending
    } finally {
      clearInterval(pulse)
    }
  }

  async #start(scratch: Scratch): Promise<{ run: Run; reporter: Reporter }> {
    const { host, api, settings, browsers } = this.#services
    const { store, vault, redactor } = scratch
    const setup = await setUp(this.#claim, scratch, api, !settings.HEADLESS)
    const syncRemoteJournal = async (signal: AbortSignal): Promise<void> => {
      const heard = new AbortController()
      const aborted = once(signal, 'abort', heard).catch(() => {})
      // Without a lease there is no going on: the run is being interrupted, which aborts the signal.
      await Promise.race([reporter.catchUp().catch(() => aborted), aborted])
      heard.abort()
      signal.throwIfAborted()
    }
    const run = createRun(
      { ...setup, syncRemoteJournal },
      {
        store,
        vault,
        redactor,
        browsers,
        log: this.#log,
        host: { ...host, keepAwake: () => () => {} },
        standingApprovals: new StandingApprovals(store.approvals),
        customActions: new CustomActions(),
        slots: new Slots(() => 1),
        liveViewEndpoint: () => '',
        onStateChange: () => this.#changes.notify(),
      },
    )
    const reporter = new Reporter(this.#lease, run.journal.events, this.#claim.server !== undefined)
    const commands = liveCommands(() => run)
    const handlers: SomeHandlers = {
      commands: {
        ...commands,
        // A person may do anything, and nothing of it is reported.
        'runs.takeControl': (input, caller) =>
          reporter.heartbeat({ consequential: true }).then(() => commands['runs.takeControl'](input, caller)),
        'runs.picture': ({ step }) => readPicture(store.runFolder(run.id), step),
      },
      streams: liveStreams(() => run),
    }
    this.dispatcher = new Dispatcher(handlers, redactor, this.#log)
    return { run, reporter }
  }

  /** Follows the run to its end, and ends it when it must not go on. */
  async #attend(run: Run, reporter: Reporter): Promise<Finished> {
    const { lost } = this.#lease
    const giveUp = (error: string): void => void run.end(failed(error))
    const waitLimit = new WaitLimit(this.#claim.wait_minutes, run.journal, giveUp)
    const review = (): void => {
      const { phase } = run.state
      const reason = reasonToWait(run.state)
      waitLimit.follow(run.state)
      if (lost.aborted) void run.interrupt(messageOf(lost.reason))
      else if (this.#isCutOff || (this.#isDraining && reason && phase !== 'takeover')) void run.interrupt(SHUTTING_DOWN)
      else if (reason && !this.#claim.server) giveUp(`It needs a person, and this API cannot bring one. ${reason}`)
    }
    // A run tells of its new state just before it journals it.
    this.#changes.listen(() => queueMicrotask(review))
    lost.addEventListener('abort', review)
    review()
    for await (const _ of run.journal.follow(new AbortController().signal)) void reporter.catchUp()
    await run.finished
    waitLimit.follow(run.state)
    return run.state.phase === 'finished' ? run.state : interrupted('The run did not end cleanly.')
  }

  /** Downloads that do not reach the API stay on this machine. */
  async #finish(run: Run, reporter: Reporter, ending: Finished, runFolder: string): Promise<void> {
    const { status, result, error, verified } = ending
    const { events } = run.journal
    const downloads = downloadsOf(events)
    const keptIn = join(this.#services.host.dataFolder, 'job-downloads', run.id)
    const sendsFiles = this.#claim.server !== undefined && canBeSent(downloads)
    const keep = async (): Promise<void> => {
      await keepIn(keptIn, downloads)
      if (downloads.length > 0) this.#log.warn({ folder: keptIn }, 'The downloads of a job stay on this worker')
    }
    if (!sendsFiles) await keep()
    const note =
      !sendsFiles && this.#claim.server && `Its downloads were too large to send, and are on its worker, in ${keptIn}.`
    const report: Omit<Finish, 'runner_id'> = {
      status,
      verified,
      skips: factsOf(events).skips,
      writes: writesOfAllTries(events),
      result: result ?? undefined,
      error: [error, note].filter(Boolean).join(' ') || undefined,
      ...(this.#claim.server && {
        secrets: secretsIn(
          [JobSpec.parse(this.#claim), reporter.sentEvents],
          [...run.secrets, ...(this.#scratch?.redactor.secrets ?? [])],
        ),
        gives_back: status === 'interrupted',
        picture: await lastPicture(runFolder, events),
      }),
      ...(sendsFiles && downloads.length > 0 && { downloads: await filesOf(downloads) }),
    }
    await reporter.finish(report).catch(async (refusal: unknown) => {
      if (sendsFiles) await keep()
      throw refusal
    })
  }
}
