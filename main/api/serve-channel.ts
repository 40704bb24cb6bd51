import { once } from 'node:events'
import { kindOf, messageOf } from '#shared/errors'
import { type Channel, ClientMessage, type EngineMessage } from '#shared/protocol'
import type { Dispatcher } from './dispatcher.ts'
import type { Caller } from './handlers.ts'
import type { Access } from './tokens.ts'

interface Stream {
  items: AsyncGenerator<unknown, void>
  stop: AbortController
}

/** Answers a client, and resolves when its channel has closed and its streams are ended. */
export async function serveChannel(channel: Channel, access: Access, dispatcher: Dispatcher): Promise<void> {
  const connection = new AbortController()
  const caller: Caller = { ...access, gone: connection.signal }
  const streams = new Map<number, Stream>()

  async function reply(id: number, answer: Promise<EngineMessage>): Promise<void> {
    const message = await answer.catch((error: unknown): EngineMessage => ({
      kind: 'error',
      id,
      errorKind: kindOf(error),
      message: messageOf(error),
    }))
    if (!connection.signal.aborted) channel.send(message)
  }

  async function call(id: number, name: string, input: unknown): Promise<EngineMessage> {
    return { kind: 'value', id, value: await dispatcher.call(name, input, caller) }
  }

  async function pull(id: number): Promise<EngineMessage> {
    const next = await streams.get(id)?.items.next()
    return next && !next.done ? { kind: 'value', id, value: next.value } : { kind: 'end', id }
  }

  function open(id: number, name: string, input: unknown): Promise<EngineMessage> {
    close(id)
    const stop = new AbortController()
    streams.set(id, { items: dispatcher.watch(name, input, access, stop.signal), stop })
    return pull(id)
  }

  function close(id: number): void {
    const stream = streams.get(id)
    streams.delete(id)
    // The abort wakes a stream that waits for its next item, and `return` one that waits to be asked.
    stream?.stop.abort()
    void stream?.items.return()
  }

  function receive(message: ClientMessage): void {
    const { id } = message
    if (message.kind === 'call') void reply(id, call(id, message.name, message.input))
    else if (message.kind === 'open') void reply(id, open(id, message.name, message.input))
    else if (message.kind === 'next') void reply(id, pull(id))
    else close(id)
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
  for (const id of streams.keys()) close(id)
}
