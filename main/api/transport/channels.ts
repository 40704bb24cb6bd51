import { MessageChannel, type MessagePort } from 'node:worker_threads'
import type { WebSocket } from 'ws'
import { parseJson } from '#main/base/json'
import { MB, socketChannel, TOO_BIG } from '#main/base/loopback/sockets'
import { excessOfJson } from '#shared/commands/json-limits'
import { type Channel, ClientMessage, type EngineMessage } from '#shared/commands/protocol'
import { megabytesOf, MOST_UNREAD_BYTES, refusalOfSize } from './limits.ts'

/** The engine's end of a WebSocket, which lets nothing in that is too large or too deep. */
export function limitedChannel(socket: WebSocket): Channel {
  const channel = socketChannel(socket, (frame, onMessage) => {
    // A client that has been hung up on can still send.
    if (socket.readyState !== socket.OPEN) return
    if (socket.bufferedAmount > MOST_UNREAD_BYTES) return socket.terminate()
    const text = frame.toString()
    const excess = excessOfJson(text)
    // Unparsed, it has no id to address an error to.
    if (excess) return socket.close(TOO_BIG, excess)
    const { data: message } = ClientMessage.safeParse(parseJson(text))
    const megabytes = megabytesOf(message?.kind === 'call' ? message.name : '')
    if (!message || frame.length <= megabytes * MB) return onMessage(message)
    const refusal = refusalOfSize(megabytes)
    channel.send({ kind: 'error', id: message.id, errorKind: 'usage', message: refusal } satisfies EngineMessage)
  })
  return channel
}

function portChannel(port: MessagePort): Channel {
  const closed = new Promise((resolve) => port.once('close', resolve))
  return {
    send: (message) => port.postMessage(message),
    listen(onMessage, onClose) {
      port.on('message', onMessage)
      void closed.then(onClose)
    },
    close: () => port.close(),
  }
}

/** Both ends of a channel within this process. */
export function channelPair(): [Channel, Channel] {
  const { port1, port2 } = new MessageChannel()
  return [portChannel(port1), portChannel(port2)]
}
