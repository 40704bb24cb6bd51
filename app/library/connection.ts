import { resolve } from 'node:path'
import type { Client } from '#shared/commands/client'
import { approvalOfProgram } from '#shared/commands/sessions'
import { WheelhouseError } from '#shared/errors'
import { type RunClient, RunRequest } from '#shared/model/runs'
import { apiKeyFor } from '../cli/runs/run.ts'
import { parse } from '../cli/runs/run-request.ts'
import { FollowedRun } from './activity.ts'
import type {
  BrowserOptions,
  CustomAction,
  GoalOptions,
  RoutineOptions,
  Run,
  Session,
  SessionOptions,
  Wheelhouse,
} from './api.ts'
import { serveAction } from './serve-action.ts'
import { ProgramSession } from './session.ts'

/** A program's hold on the engine, and all that it has started there. */
export class Connection implements Wheelhouse {
  readonly #client: Client
  readonly #identity: RunClient
  readonly #release: () => Promise<void>
  /** Each from the moment that it is asked for until it is over. */
  readonly #live = new Set<Promise<FollowedRun>>()
  #closing: Promise<void> | undefined

  constructor(client: Client, identity: RunClient, release: () => Promise<void>) {
    this.#client = client
    this.#identity = identity
    this.#release = release
  }

  openSession(options: SessionOptions): Promise<Session> {
    return this.#start(async (client) => {
      // A browser that is attached to has its owner's logins.
      const approval = approvalOfProgram(
        options.approve,
        Boolean(options.login) || options.browser?.kind === 'attached',
      )
      return new ProgramSession(client, await client.call('sessions.open', { ...this.#own(options), ...approval }))
    })
  }

  runGoal(options: GoalOptions): Promise<Run> {
    return this.#start(async (client) => {
      const apiKey = options.apiKey ?? (await apiKeyFor(client, options.decider))
      const resultSchema = parse('resultSchema', RunRequest.shape.resultSchema, options.resultSchema)
      return new FollowedRun(client, await client.call('runs.start', { ...this.#own(options), resultSchema, apiKey }))
    })
  }

  runRoutine(routine: string, options: RoutineOptions = {}): Promise<Run> {
    return this.#start(async (client) => {
      const apiKey = options.apiKey ?? (await apiKeyFor(client, options.decider))
      return new FollowedRun(client, await client.call('routines.run', { ...this.#own(options), routine, apiKey }))
    })
  }

  async registerAction<Fields>(action: CustomAction<Fields>): Promise<() => void> {
    this.#assertOpen()
    return serveAction(this.#client, action)
  }

  close(): Promise<void> {
    const stopAll = (): Promise<unknown> => Promise.allSettled([...this.#live].map(async (run) => (await run).stop()))
    return (this.#closing ??= stopAll().then(this.#release))
  }

  #own<Options extends BrowserOptions>(options: Options): Options & { client: RunClient; endsWithClient: true } {
    // The engine may have another working directory.
    const allowFiles = options.allowFiles?.map((file) => resolve(file))
    return { ...options, allowFiles, client: this.#identity, endsWithClient: true }
  }

  async #start<Started extends FollowedRun>(start: (client: Client) => Promise<Started>): Promise<Started> {
    this.#assertOpen()
    const starting = start(this.#client)
    const forget = (): boolean => this.#live.delete(starting)
    this.#live.add(starting)
    starting.then(({ over }) => over).then(forget, forget)
    return starting
  }

  #assertOpen(): void {
    if (this.#closing) throw new WheelhouseError('usage', 'This connection to Wheelhouse has been closed.')
  }
}
