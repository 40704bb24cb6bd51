import type { Answerer } from '#main/api/dispatcher'
import { socketChannel } from '#main/base/loopback/sockets'
import { isRelayed, isRelayedStream } from '#main/fleet/client/relayed'
import { ServerApi } from '#main/fleet/client/server-api'
import { commands, streams } from '#shared/commands'
import { Client } from '#shared/commands/client'
import { run } from '#shared/commands/contract'
import { explainIssues, WheelhouseError } from '#shared/errors'
import { isOver } from '#shared/model/runs'
import type { Sql } from './database.ts'
import { readFiles } from './jobs/job-files.ts'
import type { Jobs } from './jobs/jobs.ts'
import { followJournal } from './jobs/journals.ts'
import type { Links } from './links.ts'

export interface RelayServices {
  sql: Sql
  jobs: Jobs
  links: Links
}

function runIdOf(input: unknown): string {
  const { data, error } = run.safeParse(input)
  if (error) throw new WheelhouseError('usage', explainIssues(error))
  return data.runId
}

function notRelayed(name: string): never {
  throw new WheelhouseError('usage', `A run on a worker does not take "${name}".`)
}

/** One operator's way to the jobs that they watch: to the journal here, and to the worker for all that is live. */
export class Relay implements Answerer {
  readonly #services: RelayServices
  /** For another server. Undefined when this connection comes from one, so that nothing goes round in a circle. */
  readonly #token: string | undefined
  /** By job. All that is sent waits on the same promise, which keeps a person's input in order. */
  readonly #ways = new Map<string, Promise<Client>>()
  readonly #peers = new Map<string, Promise<Client>>()

  constructor(services: RelayServices, token: string | undefined) {
    this.#services = services
    this.#token = token
  }

  async call(name: string, input: unknown): Promise<unknown> {
    if (!isRelayed(name)) notRelayed(name)
    const runId = runIdOf(input)
    if (name === 'runs.picture') {
      const { step } = commands[name].input.parse(input)
      const [kept] = await readFiles(this.#services.sql, runId, 'picture', String(step))
      if (kept) return { base64: kept.base64 }
      if (isOver((await this.#services.jobs.get(runId)).status))
        throw new WheelhouseError('usage', 'Of a run on a worker, only the last picture is kept.')
    }
    return this.#wayTo(runId)
      .then((worker) => worker.call(name, input as never))
      .catch((error: unknown) => this.#forget(runId, error))
  }

  async *watch(name: string, input: unknown, _access: unknown, signal: AbortSignal): AsyncGenerator<unknown, void> {
    if (!isRelayedStream(name)) notRelayed(name)
    const runId = runIdOf(input)
    if (name === 'runs.events') return yield* followJournal(this.#services.sql, this.#services.jobs, runId, signal)
    try {
      yield* (await this.#wayTo(runId)).watch(name, streams[name].input.parse(input), signal)
    } catch (error) {
      this.#forget(runId, error)
    }
  }

  close(): void {
    for (const peer of this.#peers.values()) peer.then((client) => client.close()).catch(() => {})
  }

  #wayTo(jobId: string): Promise<Client> {
    const way = this.#ways.get(jobId) ?? this.#find(jobId)
    this.#ways.set(jobId, way)
    return way
  }

  /** By the next try, the job may be on another worker, or its worker on another server. */
  #forget(jobId: string, error: unknown): never {
    this.#ways.delete(jobId)
    throw error
  }

  async #find(jobId: string): Promise<Client> {
    const { holder, status } = await this.#services.jobs.get(jobId)
    if (holder === null)
      throw new WheelhouseError(
        'usage',
        status === 'queued' ? 'No worker has taken this run yet.' : 'This run has finished.',
      )
    const link = await this.#services.links.find(holder)
    if (link instanceof Client) return link
    if (link && this.#token) return this.#peerAt(link)
    throw new WheelhouseError('unavailable', 'The worker of this run is out of reach. Try again in a moment.')
  }

  #peerAt(url: string): Promise<Client> {
    const known = this.#peers.get(url)
    if (known) return known
    const opening = new ServerApi(url, this.#token)
      .openSocket('/watch?from=server')
      .then((socket) => new Client(socketChannel(socket)))
    const forget = (): boolean => this.#peers.delete(url)
    this.#peers.set(url, opening)
    opening.then((client) => client.closed).then(forget, forget)
    return opening
  }
}
