import type { WebSocket } from 'ws'
import type { Channel } from '#shared/commands/protocol'

type Receive = (frame: Buffer, onMessage: (message: unknown) => void) => void

/** Undefined for what is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

const receiveAnything: Receive = (frame, onMessage) => onMessage(parseJson(frame.toString()))

/** JSON text frames over an open WebSocket. A frame that is not JSON arrives as undefined. */
export function socketChannel(socket: WebSocket, receive = receiveAnything): Channel {
  // An error is followed by a close, and that is all that either side acts on.
  socket.on('error', () => {})
  const closed = new Promise((resolve) => socket.once('close', resolve))
  return {
    send: (message) => socket.send(JSON.stringify(message)),
    listen(onMessage, onClose) {
      socket.on('message', (frame: Buffer) => receive(frame, onMessage))
      socket.resume()
      void closed.then(onClose)
    },
    close: () => socket.close(),
  }
}
