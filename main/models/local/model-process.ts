import { Changes } from '#main/base/changes'
import type { Host, ScriptProcess } from '#main/host'
import { WheelhouseError } from '#shared/errors'
import { type InferenceRequest, type InferenceResult, type Prompt, InferenceResponse } from './protocol.ts'

const IDLE_MS = 5 * 60_000
const EXIT_TIMEOUT_MS = 5000
const DIED =
  "The embedded model's process ended, perhaps for want of memory. Close other programs, or use a smaller model."

export type Answer = Exclude<InferenceResult, { kind: 'failure' }>

interface Child {
  process: ScriptProcess
  hasExited: boolean
}

/** The engine's end of the model's process, which starts on demand and gives its memory back when idle. */
export class ModelProcess {
  readonly #host: Pick<Host, 'startModelProcess'>
  readonly #idleMs: number
  readonly #changes = new Changes()
  /** The result of each pending request by its id, or undefined until it arrives. */
  readonly #outcomes = new Map<number, InferenceResult | undefined>()
  #child: Child | undefined
  #lastId = 0
  /** A graphics driver is the likeliest cause of a crash, so after one the processor does the work. */
  #mayUseGpu = true
  #idleTimer: NodeJS.Timeout | undefined

  constructor(host: Pick<Host, 'startModelProcess'>, idleMs = IDLE_MS) {
    this.#host = host
    this.#idleMs = idleMs
  }

  /** Rejects at once when the signal aborts, and the process then stops computing. */
  async ask(path: string, prompt: Prompt, signal: AbortSignal): Promise<Answer> {
    const mayUseGpu = this.#mayUseGpu
    const outcome = await this.#askOnce(path, prompt, signal)
    if (outcome?.kind === 'failure') throw new WheelhouseError('unavailable', outcome.message)
    if (outcome) return outcome
    if (mayUseGpu && !this.#mayUseGpu) return this.ask(path, prompt, signal)
    throw new WheelhouseError('unavailable', DIED)
  }

  async stop(): Promise<void> {
    clearTimeout(this.#idleTimer)
    const child = this.#child
    this.#child = undefined
    if (!child) return
    child.process.kill()
    await this.#changes.until(() => child.hasExited, { timeoutMs: EXIT_TIMEOUT_MS })
  }

  /** Undefined when the process ends first. */
  async #askOnce(path: string, prompt: Prompt, signal: AbortSignal): Promise<InferenceResult | undefined> {
    signal.throwIfAborted()
    clearTimeout(this.#idleTimer)
    const child = (this.#child ??= this.#start())
    const tell = (order: InferenceRequest): void => child.process.send(JSON.stringify(order))
    const id = ++this.#lastId
    this.#outcomes.set(id, undefined)
    try {
      tell({ kind: 'answer', id, path, prompt, mayUseGpu: this.#mayUseGpu })
      await this.#changes.until(() => child.hasExited || this.#outcomes.get(id) !== undefined, { signal })
      return this.#outcomes.get(id)
    } finally {
      if (signal.aborted && !child.hasExited) tell({ kind: 'abort', id })
      this.#outcomes.delete(id)
      if (this.#outcomes.size === 0) this.#idleTimer = setTimeout(() => void this.stop(), this.#idleMs).unref()
    }
  }

  #start(): Child {
    const child: Child = {
      hasExited: false,
      process: this.#host.startModelProcess({
        onMessage: (message) => {
          const { id, outcome } = InferenceResponse.parse(JSON.parse(String(message)))
          if (this.#outcomes.has(id)) this.#outcomes.set(id, outcome)
          this.#changes.notify()
        },
        onExit: () => {
          child.hasExited = true
          if (this.#child === child) {
            this.#child = undefined
            this.#mayUseGpu = false
          }
          this.#changes.notify()
        },
      }),
    }
    return child
  }
}

/** The model's process needs the machine's variables to find the GPU, but gets no keys. */
export function modelEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !/KEY|TOKEN|SECRET|PASSW/i.test(name)))
}
