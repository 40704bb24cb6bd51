import { SerialQueue } from '#main/base/queues'
import { refuse } from '#shared/errors'

type Command = () => Promise<void> | void

/**
 * Runs the operator's commands in the order given, beside the one task that drives the run. A command that interrupts
 * aborts that task at once, and waits until it has unwound.
 */
export class CommandQueue {
  #driving: { abort: AbortController; done: Promise<void> } | undefined
  readonly #commands = new SerialQueue()
  #isClosed = false

  get isClosed(): boolean {
    return this.#isClosed
  }

  /** Resolves once the commands so far have taken effect. */
  get settled(): Promise<unknown> {
    return this.#commands.settled
  }

  /** `drive` must not reject. */
  startDriving(drive: (signal: AbortSignal) => Promise<void>): void {
    const abort = new AbortController()
    this.#driving = { abort, done: drive(abort.signal) }
  }

  abortDriving(): void {
    this.#driving?.abort.abort()
  }

  interrupt(command: Command): Promise<void> {
    this.abortDriving()
    return this.add(async () => {
      // An earlier command in the queue may have started it again.
      this.abortDriving()
      await this.#driving?.done
      await command()
    })
  }

  async add(command: Command): Promise<void> {
    this.assertOpen()
    return this.#commands.add(command)
  }

  /** The commands in the queue still take effect, and no other joins it. */
  close(): void {
    this.#isClosed = true
  }

  assertOpen(): void {
    if (this.#isClosed) refuse('This run has finished.')
  }
}
