import { type ServerOptions, WebSocket } from 'ws'
import type { Channel } from '#shared/commands/protocol'
import { MAX_UPLOAD_BYTES } from '#shared/model/view'
import { parseJson } from '../json.ts'

export const MB = 2 ** 20
/** The close code for a message that is past a limit. */
export const TOO_BIG = 1009

/** The whole megabytes that hold a file of this size in base64, with room for the rest of its message. */
export const megabytesFor = (fileBytes: number): number => Math.ceil((fileBytes * 4) / 3 / MB) + 1

export const LARGEST_MESSAGE_MB = megabytesFor(MAX_UPLOAD_BYTES)

/** `ws` hangs up on a message that is too large without saying what the limit is. */
class ExplainingSocket extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    super.close(code, code === TOO_BIG ? (reason ?? `A message may hold at most ${LARGEST_MESSAGE_MB} MB.`) : reason)
  }
}

/** The options that all of our WebSocket servers share. */
export const SOCKET_OPTIONS = {
  maxPayload: LARGEST_MESSAGE_MB * MB,
  WebSocket: ExplainingSocket as typeof WebSocket,
} satisfies ServerOptions

type Receive = (frame: Buffer, onMessage: (message: unknown) => void) => void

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
