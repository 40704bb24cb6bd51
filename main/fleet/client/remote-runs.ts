import { createHash, randomUUID } from 'node:crypto'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import filenamify from 'filenamify'
import { z } from 'zod'
import type { Alerts } from '#main/alerts/alerts'
import { erase, hasCode } from '#main/base/store/files'
import { markAsFromTheInternet } from '#main/base/store/quarantine'
import type { Host } from '#main/host'
import type { RunHandle } from '#main/runs/core/run'
import type { ResolvedRequest } from '#main/runs/kinds/request'
import type { Redactor } from '#main/secrets/redactor'
import { RunSecrets } from '#main/secrets/run-secrets'
import type { InputOf, OutputOf } from '#shared/commands'
import { kindOf, WheelhouseError } from '#shared/errors'
import type { FleetStatus } from '#shared/model/fleet'
import { isOver, routineOf } from '#shared/model/runs'
import { clip } from '#shared/text/format'
import { Connection } from './connection.ts'
import { JobAlerts } from './job-alerts.ts'
import { JobList } from './job-list.ts'
import { jobRequestOf, type RequestSources } from './job-request.ts'
import { JobFile, JobId } from './jobs.ts'
import type { RelayedCommand, RelayedStream } from './relayed.ts'
import { Refused } from './server-api.ts'

const RETRY_MS = 500
const MOST_SENDINGS = 3

export interface RemoteServices extends RequestSources {
  host: Host
  alerts: Alerts
  redactor: Redactor
}

/** The jobs of the fleet, as runs. */
export class RemoteRuns {
  readonly list: JobList
  readonly #services: RemoteServices
  readonly #connection: Connection
  readonly #closing = new AbortController()

  private constructor(services: RemoteServices, connection: Connection, list: JobList) {
    this.#services = services
    this.#connection = connection
    this.list = list
  }

  static async open(services: RemoteServices): Promise<RemoteRuns> {
    const connection = new Connection(services.host.dataFolder, services.vault, services.redactor)
    const alerts = new JobAlerts(services.alerts, (runId, signal) => remote.watch('runs.events', { runId }, signal))
    const remote: RemoteRuns = new RemoteRuns(
      services,
      connection,
      await JobList.open(services.host, connection, alerts),
    )
    return remote
  }

  async connect(address: InputOf<'fleet.connect'>): Promise<void> {
    await this.#connection.connect(address)
    await this.list.refresh()
  }

  async disconnect(): Promise<void> {
    await this.#connection.disconnect()
    await this.list.refresh()
  }

  watchStatus(signal: AbortSignal): AsyncIterable<FleetStatus> {
    return this.list.changes.follow(() => this.list.status, signal)
  }

  /** With the same key, a request is one job however often it is sent. */
  async send(resolved: ResolvedRequest, key: string = randomUUID()): Promise<RunHandle> {
    // A job that could not be noted might be sent again.
    if (this.list.damage) throw new WheelhouseError('failed', this.list.damage)
    const api = await this.#connection.api()
    const request = { ...(await jobRequestOf(resolved, this.#services)), idempotency_key: key }
    const submit = (sendings: number): Promise<{ id: string }> =>
      api.ask('POST /jobs', z.object({ id: JobId }), request).catch((error: unknown) => {
        if (kindOf(error) !== 'unavailable' || sendings === MOST_SENDINGS) throw error
        return sleep(RETRY_MS).then(() => submit(sendings + 1))
      })
    const { id } = await submit(1)
    const shown = RunSecrets.of(this.#services.redactor, { ...resolved, spec: resolved }).redactor.json(resolved)
    const { goal, url } = shown
    const routine = routineOf(shown)
    const createdAt = new Date().toISOString()
    const summary = { id, status: 'queued', reason: null, goal: clip(goal, 199), url, createdAt } as const
    await this.list.add({ ...summary, routineId: routine?.id, startedBy: routine?.startedBy, isRemote: true })
    return this.handle(id)
  }

  /** `interrupt` takes a job back if no worker has it yet, and else only stops following it. */
  handle(id: string): RunHandle {
    const letGo = new AbortController()
    const signal = AbortSignal.any([letGo.signal, this.#closing.signal])
    const finished = this.list.changes
      .until(() => this.#isOver(id), { signal })
      .then(
        () => {},
        () => {},
      )
    return {
      id,
      finished,
      isEnding: false,
      isResting: false,
      stop: () => this.cancel(id),
      interrupt: async () => {
        if (!signal.aborted) await this.#ask(`POST /jobs/${id}/cancel`, { only_if_queued: true }).catch(() => {})
        letGo.abort()
      },
    }
  }

  cancel(id: string): Promise<void> {
    return this.#ask(`POST /jobs/${id}/cancel`)
  }

  async retry(id: string): Promise<RunHandle> {
    await this.#ask(`POST /jobs/${id}/retry`)
    return this.handle(id)
  }

  /** One that the server does not have, or that was sent to a server no longer connected, only leaves the list. */
  async delete(id: string): Promise<void> {
    if (await this.#connection.find())
      await this.#ask(`DELETE /jobs/${id}`).catch((error: unknown) => {
        if (!(error instanceof Refused && error.status === 404)) throw error
      })
    await this.list.remove(id)
    await erase(this.#folderOf(id))
  }

  /** Brings it to this computer, and gives its path here. A copy that is here may be open or edited, and stays. */
  async fetchDownload(id: string, name: string): Promise<string> {
    const api = await this.#connection.api()
    const { base64 } = await api.ask(`GET /jobs/${id}/downloads/${encodeURIComponent(name)}`, JobFile)
    // A job that is retried may download something else under the same name.
    const folder = join(this.#folderOf(id), createHash('sha256').update(base64).digest('hex').slice(0, 8))
    const path = join(folder, filenamify(name, { maxLength: 200 }))
    await mkdir(folder, { recursive: true, mode: 0o700 })
    await writeFile(path, base64, { encoding: 'base64', flag: 'wx' }).catch(async (error: unknown) => {
      if (hasCode(error, 'EEXIST')) return
      await erase(path)
      throw error
    })
    await markAsFromTheInternet(path)
    return path
  }

  call<Name extends RelayedCommand>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
    return this.#connection.client().then((client) => client.call(name, input))
  }

  /** Outlasts a server or a worker that is lost. The events then begin again, with `created`. */
  async *watch<Name extends RelayedStream>(
    name: Name,
    input: InputOf<Name>,
    signal: AbortSignal,
  ): AsyncGenerator<OutputOf<Name>, void> {
    const stop = AbortSignal.any([signal, this.#closing.signal])
    const isJournal = name === 'runs.events'
    let hasBegun = false
    do {
      try {
        for await (const item of (await this.#connection.client()).watch(name, input, stop)) {
          hasBegun = true
          yield item
        }
        if (isJournal) return await this.list.refresh()
      } catch (error) {
        if (isJournal && (!hasBegun || kindOf(error) === 'usage')) throw error
      }
    } while (
      (isJournal || !this.#isOver(input.runId)) &&
      (await sleep(RETRY_MS, true, { signal: stop }).catch(() => false))
    )
  }

  /** The jobs go on. */
  close(): Promise<void> {
    this.#closing.abort()
    this.#connection.hangUp()
    return this.list.close()
  }

  #isOver(id: string): boolean {
    const job = this.list.all.find((each) => each.id === id)
    return !job || isOver(job.status) || this.list.status === null
  }

  async #ask(route: string, body?: object): Promise<void> {
    await (await this.#connection.api()).ask(route, z.unknown(), body)
    await this.list.refresh()
  }

  #folderOf(id: string): string {
    return join(this.#services.host.dataFolder, 'job-downloads', id)
  }
}
