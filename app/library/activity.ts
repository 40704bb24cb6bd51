import { Changes } from '#main/base/changes'
import type { OutputOf } from '#shared/commands'
import type { Client } from '#shared/commands/client'
import { WheelhouseError } from '#shared/errors'
import { type Driver, driverOf } from '#shared/model/runs'
import { type ProgressLine, Progress } from '../cli/runs/progress.ts'
import type { Activity, Ending, RunEvent } from './api.ts'

/** Follows a run over one stream, however many read its events. */
export class FollowedRun implements Activity {
  readonly id: string
  readonly liveViewEndpoint: string
  /** Resolves when it has ended, or can no longer be followed. */
  readonly over: Promise<void>
  protected readonly client: Client
  protected readonly changes = new Changes()
  protected driver: Driver = 'agent'
  protected isOver = false
  readonly #events: RunEvent[]
  #failure: unknown = new WheelhouseError('failed', 'The engine stopped reporting before the run had ended.')

  constructor(client: Client, { runId, liveViewEndpoint }: OutputOf<'runs.start'>) {
    this.client = client
    this.id = runId
    this.liveViewEndpoint = liveViewEndpoint
    this.#events = [{ event: 'started', runId, liveViewEndpoint }]
    this.over = this.#follow()
      .catch((error: unknown) => void (this.#failure = error))
      .finally(() => {
        this.isOver = true
        this.changes.notify()
      })
  }

  async *events(): AsyncGenerator<RunEvent, void> {
    for (let index = 0; ; index++) {
      await this.changes.until(() => index < this.#events.length || this.isOver)
      const event = this.#events[index]
      if (!event) throw this.#failure
      yield event
      if (event.event === 'finished') return
    }
  }

  async ended(): Promise<Ending> {
    await this.over
    const last = this.#events.at(-1)
    if (last?.event !== 'finished') throw this.#failure
    const { status, verified, result, error, usage, downloads, writes, rows } = last
    return { status, verified, result, error, usage, downloads, writes, ...(rows && { rows }) }
  }

  async answerApproval(approvalId: string, approved: boolean): Promise<void> {
    await this.client.call('runs.answerApproval', { runId: this.id, approvalId, approved })
  }

  async handControlTo(driver: Driver): Promise<void> {
    if (driver !== 'agent' && driver !== 'person')
      throw new WheelhouseError('usage', 'Control goes to "agent" or to "person".')
    const run = { runId: this.id }
    const told = this.#events.length
    await (driver === 'person' ? this.client.call('runs.takeControl', run) : this.client.call('runs.handBack', run))
    // Somebody else may have changed the driver again already.
    const wasTold = (): boolean => this.#events.slice(told).some(({ event }) => event === 'driver')
    await this.changes.until(() => this.driver === driver || wasTold() || this.isOver)
  }

  async stop(): Promise<void> {
    // It is refused only when the run is ending, or the connection has gone.
    if (!this.isOver) await this.askToEnd().catch(() => {})
    await this.over
  }

  protected askToEnd(): Promise<unknown> {
    return this.client.call('runs.stop', { runId: this.id })
  }

  async #follow(): Promise<void> {
    const progress = new Progress()
    progress.runId = this.id
    for await (const events of this.client.watch('runs.events', { runId: this.id })) {
      for (const event of events) {
        progress.linesFor(event).forEach((line) => this.#add(line))
        if (event.type !== 'state') continue
        this.driver = driverOf(event.state)
        if (event.state.phase === 'finished') return this.#add(progress.lastLine(event.state))
      }
      this.changes.notify()
    }
  }

  #add(line: ProgressLine): void {
    if (line.event !== 'remark') this.#events.push(line)
  }
}
