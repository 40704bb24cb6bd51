import { SerialQueue } from '#main/base/queues'
import { refuse } from '#shared/errors'

type Command = () => Promise<void> | void

/**
 * Who has a run's wheel. The agent drives in stints, and the operator's commands take effect in the order given. One that
 * takes the wheel aborts the stint at once, and waits until it has unwound.
 */
export class Wheel {
  #stint: { abort: AbortController; done: Promise<void> } | undefined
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
  beginStint(drive: (signal: AbortSignal) => Promise<void>): void {
    const abort = new AbortController()
    this.#stint = { abort, done: drive(abort.signal) }
  }

  abortStint(): void {
    this.#stint?.abort.abort()
  }

  interject(command: Command): Promise<void> {
    this.abortStint()
    return this.inOrder(async () => {
      // An earlier command in the line may have begun another stint.
      this.abortStint()
      await this.#stint?.done
      await command()
    })
  }

  async inOrder(command: Command): Promise<void> {
    this.assertOpen()
    return this.#commands.add(command)
  }

  /** The commands in the line still take effect, and no other joins it. */
  close(): void {
    this.#isClosed = true
  }

  assertOpen(): void {
    if (this.#isClosed) refuse('This run has finished.')
  }
}
