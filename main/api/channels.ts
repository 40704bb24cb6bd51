import { MessageChannel, type MessagePort } from 'node:worker_threads'
import type { WebSocket } from 'ws'
import type { Channel } from '#shared/protocol'
import { MAX_UPLOAD_BYTES } from '#shared/view'

/** The largest upload in base64, with room for the rest of its message. */
export const MAX_MESSAGE_BYTES = Math.ceil(MAX_UPLOAD_BYTES / 3) * 4 + 2 ** 20

function parseJson(frame: Buffer): unknown {
  try {
    return JSON.parse(frame.toString())
  } catch {
    return undefined
  }
}

/** JSON text frames over an open WebSocket. A frame that is not JSON arrives as undefined. */
export function socketChannel(socket: WebSocket): Channel {
  // An error is followed by a close, and that is all that either side acts on.
  socket.on('error', () => {})
  const closed = new Promise((resolve) => socket.once('close', resolve))
  return {
    send: (message) => socket.send(JSON.stringify(message)),
    listen(onMessage, onClose) {
      socket.on('message', (frame: Buffer) => onMessage(parseJson(frame)))
      void closed.then(onClose)
    },
    close: () => socket.close(),
  }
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
