import type { ParsedInputOf } from '#shared/commands'
import { refuse, WheelhouseError } from '#shared/errors'
import { RunRequest } from '#shared/model/runs'
import { succeeded } from '#shared/model/runs/endings'
import type { Run } from '../../core/run.ts'
import type { StartRun } from '../request.ts'
import { ProgramRun } from './program-run.ts'

/** Each keeps a browser context open for as long as its program likes. */
const MOST_OPEN = 20

interface LiveRuns {
  start: StartRun
  /** Undefined once the run has ended. Refuses an id that no run has. */
  findLive(id: string): Run | undefined
  untilFiled(id: string): Promise<void>
}

/** Opens, finds and closes the runs that programs know as sessions. */
export class ProgramRuns {
  readonly #runs: LiveRuns
  #openCount = 0

  constructor(runs: LiveRuns) {
    this.#runs = runs
  }

  async open({ idleMs, ...options }: Omit<ParsedInputOf<'sessions.open'>, 'endsWithClient'>): Promise<Run> {
    if (this.#openCount >= MOST_OPEN)
      throw new WheelhouseError('failed', `${MOST_OPEN} browsers are open for programs already. Close one first.`)
    const request = RunRequest.parse({ ...options, goal: `Browsing ${new URL(options.url).host || options.url}` })
    const starting = this.#runs.start({ ...request, kind: 'program', idleMs })
    const release = (): number => this.#openCount--
    this.#openCount++
    starting.then((run) => run.finished).then(release, release)
    return starting
  }

  get(id: string): ProgramRun {
    const run =
      this.#runs.findLive(id) ?? refuse('That browser was closed, or was left idle for too long. Open another.')
    return run instanceof ProgramRun ? run : refuse('That run takes no steps from outside.')
  }

  async close(id: string): Promise<void> {
    if (this.#runs.findLive(id)) await Promise.all([this.get(id).end(succeeded(null)), this.#runs.untilFiled(id)])
  }
}
