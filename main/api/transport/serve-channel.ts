import { once } from 'node:events'
import { RateLimit } from '#main/base/loopback/rate-limit'
import { type Channel, ClientMessage, type EngineMessage } from '#shared/commands/protocol'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import type { Answerer } from '../dispatcher.ts'
import type { Caller } from '../handlers.ts'
import type { Access } from '../tokens.ts'
import { MESSAGES_A_SECOND, MOST_STREAMS, MOST_UNANSWERED } from './limits.ts'

interface Stream {
  items: AsyncGenerator<unknown, void>
  stop: AbortController
}

/** Answers a client, and resolves when its channel has closed and its streams are ended. */
export async function serveChannel(channel: Channel, access: Access, answerer: Answerer): Promise<void> {
  const connection = new AbortController()
  const calls = new Map<number, AbortController>()
  const streams = new Map<number, Stream>()
  const rate = new RateLimit(MESSAGES_A_SECOND)
  let unanswered = 0

  async function reply(id: number, answer: Promise<EngineMessage>): Promise<void> {
    unanswered++
    const message = await answer.catch((error: unknown): EngineMessage => ({
      kind: 'error',
      id,
      errorKind: kindOf(error),
      message: messageOf(error),
    }))
    unanswered--
    if (!connection.signal.aborted) channel.send(message)
  }

  async function call(id: number, name: string, input: unknown): Promise<EngineMessage> {
    const cancel = new AbortController()
    const caller: Caller = { ...access, gone: connection.signal, unwanted: cancel.signal }
    calls.set(id, cancel)
    return { kind: 'value', id, value: await answerer.call(name, input, caller).finally(() => calls.delete(id)) }
  }

  async function pull(id: number): Promise<EngineMessage> {
    const stream = streams.get(id)
    let next: IteratorResult<unknown, void> | undefined
    try {
      next = await stream?.items.next()
    } finally {
      // One that has ended or failed is no longer open, whether or not the client closes it.
      if (next?.done !== false && streams.get(id) === stream) close(id)
    }
    return next && !next.done ? { kind: 'value', id, value: next.value } : { kind: 'end', id }
  }

  function open(id: number, name: string, input: unknown): Promise<EngineMessage> {
    close(id)
    const stop = new AbortController()
    streams.set(id, { items: answerer.watch(name, input, access, stop.signal), stop })
    return pull(id)
  }

  function close(id: number): void {
    calls.get(id)?.abort(new WheelhouseError('failed', 'It was cancelled.'))
    const stream = streams.get(id)
    streams.delete(id)
    // The abort wakes a stream that waits for its next item, and `return` one that waits to be asked.
    stream?.stop.abort()
    void stream?.items.return()
  }

  function excessOf({ kind, id }: ClientMessage): string | null {
    if (!rate.admits()) return `A connection may send at most ${MESSAGES_A_SECOND} messages a second.`
    if (unanswered >= MOST_UNANSWERED) return `A connection may have at most ${MOST_UNANSWERED} requests unanswered.`
    const isOneTooMany = kind === 'open' && !streams.has(id) && streams.size >= MOST_STREAMS
    return isOneTooMany ? `A connection may keep at most ${MOST_STREAMS} streams open.` : null
  }

  function receive(message: ClientMessage): void {
    const { id } = message
    if (message.kind === 'close') return close(id)
    const excess = excessOf(message)
    if (excess) channel.send({ kind: 'error', id, errorKind: 'usage', message: excess } satisfies EngineMessage)
    else if (message.kind === 'call') void reply(id, call(id, message.name, message.input))
    else if (message.kind === 'open') void reply(id, open(id, message.name, message.input))
    else void reply(id, pull(id))
  }

  channel.listen(
    (received) => {
      const { data: message } = ClientMessage.safeParse(received)
      // Without an id there is nothing to address an error to.
      if (message) receive(message)
      else channel.close()
    },
    () => connection.abort(),
  )
  await once(connection.signal, 'abort')
  for (const id of [...calls.keys(), ...streams.keys()]) close(id)
}
