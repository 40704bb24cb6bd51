import type { RunHandle } from '#main/runs/core/run'
import type { OutputOf } from '#shared/commands'
import type { Caller } from '../handlers.ts'
import type { Lifetime } from '../lifetime.ts'

export type Launch = (
  caller: Caller,
  start: () => Promise<RunHandle>,
  endsWithClient?: boolean,
) => Promise<OutputOf<'runs.start'>>

export interface Endpoints {
  liveViewEndpoint: (runId: string) => string
  watchEndpoint: (runId: string) => string
}

export function whenGone({ gone }: Caller, react: () => void): void {
  if (gone.aborted) react()
  else gone.addEventListener('abort', react, { once: true })
}

/** Lets go of the run when it ends, since a connection may outlive many. */
function endWith(caller: Caller, run: RunHandle): RunHandle {
  const interrupt = (): void => {
    if (!run.isResting) void run.interrupt('The command that started this run has gone.')
  }
  const forget = (): void => caller.gone.removeEventListener('abort', interrupt)
  whenGone(caller, interrupt)
  run.finished.then(forget, forget)
  return run
}

/** Ties each run to the engine's lifetime, and to its caller's if that is asked for. */
export class Launches {
  readonly #lifetime: Lifetime
  readonly #endpoints: Endpoints
  readonly #lastOf = new WeakMap<Caller['gone'], { run: RunHandle; over: Promise<void> }>()

  constructor(lifetime: Lifetime, endpoints: Endpoints) {
    this.#lifetime = lifetime
    this.#endpoints = endpoints
  }

  /** The engine is held from before the run exists until it is over. */
  readonly launch: Launch = async (caller, start, endsWithClient = false) => {
    const holder = {}
    const release = (): void => this.#lifetime.release(holder)
    this.#lifetime.hold(holder)
    const starting = start().then((run) => (endsWithClient ? endWith(caller, run) : run))
    const over = starting.then((run) => run.finished).then(release, release)
    const run = await starting
    this.#lastOf.set(caller.gone, { run, over })
    return this.addressesOf(run.id)
  }

  addressesOf(runId: string): OutputOf<'runs.start'> {
    const { liveViewEndpoint, watchEndpoint } = this.#endpoints
    return { runId, liveViewEndpoint: liveViewEndpoint(runId), watchEndpoint: watchEndpoint(runId) }
  }

  /** If the caller's last run is ending, waits until that no longer holds the engine. */
  async untilLetGo(caller: Caller): Promise<void> {
    const last = this.#lastOf.get(caller.gone)
    if (last?.run.isEnding) await last.over
  }
}
