import { type CommandName, commands, type InputOf, type OutputOf, type StreamName, streams } from '../commands.ts'
import { WheelhouseError } from '../errors.ts'
import { type Channel, type ClientMessage, EngineMessage } from './protocol.ts'

const LOST = 'The connection to Wheelhouse was lost.'

/** The typed way to use the engine's commands over any channel. */
export class Client {
  /** Resolves when the channel has closed, for whatever reason. */
  readonly closed: Promise<void>
  readonly #channel: Channel
  readonly #waiting = new Map<number, (reply: EngineMessage) => void>()
  #lastId = 0
  #isClosed = false

  constructor(channel: Channel) {
    this.#channel = channel
    this.closed = new Promise((resolve) => {
      channel.listen(
        (message) => {
          const { data: reply } = EngineMessage.safeParse(message)
          if (reply) this.#settle(reply)
          else channel.close()
        },
        () => {
          this.#isClosed = true
          for (const id of this.#waiting.keys()) this.#settle({ kind: 'error', id, errorKind: 'failed', message: LOST })
          resolve()
        },
      )
    })
  }

  get isClosed(): boolean {
    return this.#isClosed
  }

  /** An abort rejects at once. The command itself stops only if it is one that can, such as a test. */
  async call<Name extends CommandName>(
    name: Name,
    input: InputOf<Name>,
    signal?: AbortSignal,
  ): Promise<OutputOf<Name>> {
    signal?.throwIfAborted()
    const id = ++this.#lastId
    const cancel = (): void => this.#giveUp(id)
    signal?.addEventListener('abort', cancel)
    const reply = await this.#request({ kind: 'call', id, name, input }).finally(() =>
      signal?.removeEventListener('abort', cancel),
    )
    signal?.throwIfAborted()
    return commands[name].output.parse(reply?.value) as OutputOf<Name>
  }

  /** Follows a stream until it ends, the loop is left or `signal` aborts. An abort ends it without an error. */
  async *watch<Name extends StreamName>(
    name: Name,
    input: InputOf<Name>,
    signal?: AbortSignal,
  ): AsyncGenerator<OutputOf<Name>, void> {
    if (signal?.aborted) return
    const id = ++this.#lastId
    // The engine is told at once, and so before whatever is asked after an abort.
    const close = (): void => this.#giveUp(id)
    signal?.addEventListener('abort', close)
    try {
      let reply = await this.#request({ kind: 'open', id, name, input })
      while (reply && !signal?.aborted) {
        yield streams[name].output.parse(reply.value) as OutputOf<Name>
        reply = signal?.aborted ? null : await this.#request({ kind: 'next', id })
      }
    } finally {
      signal?.removeEventListener('abort', close)
      if (!signal?.aborted) close()
    }
  }

  close(): void {
    this.#channel.close()
  }

  /** Null stands for the end of a stream. */
  async #request(message: ClientMessage): Promise<{ value: unknown } | null> {
    if (this.#isClosed) throw new WheelhouseError('failed', LOST)
    const reply = await new Promise<EngineMessage>((resolve) => {
      this.#waiting.set(message.id, resolve)
      this.#channel.send(message)
    })
    if (reply.kind === 'error') throw new WheelhouseError(reply.errorKind, reply.message)
    return reply.kind === 'value' ? reply : null
  }

  #giveUp(id: number): void {
    this.#settle({ kind: 'end', id })
    if (!this.#isClosed) this.#channel.send({ kind: 'close', id } satisfies ClientMessage)
  }

  #settle(reply: EngineMessage): void {
    this.#waiting.get(reply.id)?.(reply)
    this.#waiting.delete(reply.id)
  }
}
