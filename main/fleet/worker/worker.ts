import { z } from 'zod'
import { Changes } from '#main/base/changes'
import { type Log, type LogOptions, streamLog } from '#main/base/store/log'
import { findBrowser } from '#main/browser/launch/find-browser'
import { Refused, ServerApi } from '#main/fleet/client/server-api'
import type { Host } from '#main/host'
import { explainIssues, messageOf, WheelhouseError } from '#shared/errors'
import { Claim } from '../protocol.ts'
import { removeStaleScratches } from '../scratch.ts'
import { Browsers } from './browsers.ts'
import { Job } from './job.ts'
import { keepLinked } from './link.ts'
import type { WorkerSettings } from './settings.ts'

const CLAIM_MS = 20_000
const Offer = Claim.pick({ id: true }).loose().nullish()

/** Claims jobs from an API, and works on as many at once as it may. */
export class Worker {
  readonly log: Log
  readonly #host: Host
  readonly #settings: WorkerSettings
  readonly #api: ServerApi
  readonly #browsers: Browsers
  readonly #jobs = new Set<Job>()
  readonly #changes = new Changes()
  readonly #closing = new AbortController()
  #link: Promise<void> | undefined
  #drains = 0
  #lastComplaint: string | undefined

  constructor(host: Host, settings: WorkerSettings, logStream: LogOptions['stream']) {
    const redact = (text: string): string => [...this.#jobs].reduce((redacted, job) => job.redact(redacted), text)
    this.log = streamLog({ level: settings.LOG_LEVEL, stream: logStream }, redact).child({ runner: settings.RUNNER_ID })
    this.#host = host
    this.#settings = settings
    this.#api = new ServerApi(settings.API_BASE_URL, settings.API_TOKEN)
    this.#browsers = new Browsers(settings.JOBS_PER_BROWSER)
  }

  /** Resolves when it has drained. Rejects when it has no browser, or its token is refused. */
  async work(): Promise<void> {
    const { API_BASE_URL: api, MAX_CONCURRENCY: concurrency } = this.#settings
    await Promise.all([findBrowser(), removeStaleScratches()])
    this.log.info({ version: this.#host.version, api, concurrency }, 'The worker has started')
    try {
      await this.#claimUntilDrained()
    } finally {
      await this.#changes.until(() => this.#jobs.size === 0)
      this.#closing.abort()
      await Promise.all([this.#link, this.#browsers.close()])
      this.log.info('The worker has stopped')
    }
  }

  /** It takes no more jobs, and sees those under way through. Told again, it gives those back too. */
  drain(): void {
    this.log.info(
      { jobs: this.#jobs.size },
      ++this.#drains === 1 ? 'The worker is draining' : 'The worker gives its jobs back',
    )
    for (const job of this.#jobs) job.drain({ atOnce: this.#drains > 1 })
    this.#changes.notify()
  }

  async #claimUntilDrained(): Promise<void> {
    const { MAX_CONCURRENCY, POLL_INTERVAL_MS } = this.#settings
    const isDraining = (): boolean => this.#drains > 0
    while (!isDraining()) {
      const claim = await this.#claim()
      if (claim) void this.#take(claim)
      else await this.#changes.until(isDraining, { timeoutMs: POLL_INTERVAL_MS })
      await this.#changes.until(() => isDraining() || this.#jobs.size < MAX_CONCURRENCY)
    }
  }

  async #claim(): Promise<Claim | undefined> {
    const { RUNNER_ID: runner_id } = this.#settings
    try {
      const offer = await this.#api.ask('POST /jobs/claim', Offer, { runner_id, rehearses: true }, CLAIM_MS)
      if (this.#lastComplaint !== undefined) this.log.info('The API answers again')
      this.#lastComplaint = undefined
      if (!offer) return undefined
      const { data, error } = Claim.safeParse(offer)
      if (data) return data
      const ending = { runner_id, status: 'failed', error: `This job is not valid. ${explainIssues(error)}` }
      this.log.warn({ job: offer.id }, ending.error)
      await this.#api.ask(`POST /jobs/${encodeURIComponent(offer.id)}/finish`, z.unknown(), ending)
    } catch (error) {
      const reason = messageOf(error)
      if (error instanceof Refused && [401, 403].includes(error.status))
        throw new WheelhouseError('failed', `The API refuses this worker. Check API_TOKEN. ${reason}`)
      if (reason !== this.#lastComplaint) this.log.warn({ reason }, 'No job could be claimed')
      this.#lastComplaint = reason
    }
    return undefined
  }

  #take(claim: Claim): Promise<void> {
    if (claim.server) this.#link ??= this.#keepLinked()
    this.#find(String(claim.id))?.abandon('It has been handed out again.')
    return this.#browsers.use(async (browsers) => {
      const job = new Job(claim, {
        host: this.#host,
        api: this.#api,
        settings: this.#settings,
        browsers,
        log: this.log,
      })
      this.#jobs.add(job)
      if (this.#drains > 0) job.drain({ atOnce: this.#drains > 1 })
      await job.work()
      this.#jobs.delete(job)
      this.#changes.notify()
    })
  }

  #find(jobId: string): Job | undefined {
    return [...this.#jobs].findLast(({ id }) => id === jobId)
  }

  #keepLinked(): Promise<void> {
    const options = { api: this.#api, runnerId: this.#settings.RUNNER_ID, log: this.log }
    return keepLinked({ ...options, answererOf: (id) => this.#find(id)?.dispatcher }, this.#closing.signal)
  }
}
